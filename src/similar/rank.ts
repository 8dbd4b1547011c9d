// Fingerprints → how alike each two programs are. Each fingerprint weighs by its rarity in the class, and similarity is
// the weight that two programs share over the geometric mean of their own. Pure.
//
// Dolos's own pairs weigh all fingerprints alike, and cost the square of a program's length each. They are made only
// for the few that are shown, in matches.ts.
import { hashValue } from '../base/hash.ts';

export interface Entry {
  fingerprints: Int32Array;
  /** The same for all who handed in one submission together, who count once and are no pair. */
  team: string;
  /** Those of earlier years are compared only with this year's. */
  isEarlier: boolean;
}

export interface RankedPair {
  first: number;
  second: number;
  similarity: number;
  /** The weight that they share, counted in fingerprints that nobody else has. */
  evidence: number;
}

/** Enough for every pair in a class of 200. */
const MAX_PAIRS = 20_000;
export const NEARLY_SAME = 0.9;
/** So many of each entry's highest similarities are kept. */
export const NEIGHBOURS = 11;
// What this share of the class has weighs nothing.
const COMMON_SHARE = 0.75;
// Nor does what some hundreds have, in any class. That keeps the work near linear.
const LARGEST_CLASS = 600;
// Added to the class's size, since three who agree in a class of three do not show that anyone would.
const UNSEEN_STUDENTS = 4;
// A program is taken to weigh at least as much as so many rare fingerprints, so that two tiny ones are never much alike.
const LEAST_EVIDENCE = 7;
// An entry's index is packed below its hash, so that one native sort groups them.
const INDEX_RANGE = 2 ** 24;

/** `pairs` are most alike first. `sizes` say how many of each entry's fingerprints count, and `common` are those too many share. */
export function rank(entries: readonly Entry[]) {
  const index = indexOf(entries);
  const { weights, places, sizes, common, rarest } = index;
  const totals = places.map((own) => own.reduce((sum, place) => sum + (weights[2 * place] ?? 0), 0));
  const norms = totals.map((total) => Math.sqrt(Math.hypot(total, LEAST_EVIDENCE * rarest)));
  // Each entry's similarity to the one most like it. Those nearly the same are left out, or many copies would hide each other.
  const closest = new Float64Array(entries.length);
  // Each entry's highest similarities, the highest first.
  const neighbours = entries.map((): number[] => []);
  const shared = new Float64Array(entries.length);
  let pairs: RankedPair[] = [];
  let least = 0;
  for (const [first, entry] of entries.entries()) {
    sumShared(shared, places[first] as Int32Array, index);
    for (let second = first + 1; second < entries.length; second++) {
      const other = entries[second] as Entry;
      if (other.team === entry.team || (entry.isEarlier && other.isEarlier)) {
        continue;
      }
      const similarity = (shared[second] as number) / ((norms[first] as number) * (norms[second] as number));
      keepIfHigh(neighbours[first] as number[], similarity);
      keepIfHigh(neighbours[second] as number[], similarity);
      if (similarity < NEARLY_SAME) {
        closest[first] = Math.max(closest[first] as number, similarity);
        closest[second] = Math.max(closest[second] as number, similarity);
      }
      if (similarity > least) {
        pairs.push({ first, second, similarity, evidence: (shared[second] as number) / rarest });
      }
    }
    if (pairs.length > 4 * MAX_PAIRS) {
      pairs = best(pairs);
      least = pairs.at(-1)?.similarity ?? 0;
    }
  }
  return { pairs: best(pairs), closest, neighbours, sizes, common };
}

/** Sets what each later entry shares with the one at `own`. Most of the time goes here, so it is compiled on its own. */
function sumShared(shared: Float64Array, own: Int32Array, { owners, weights, ends }: ReturnType<typeof indexOf>): void {
  shared.fill(0);
  for (const place of own) {
    const weight = weights[2 * place] as number;
    const end = ends[2 * place] as number;
    for (let other = place + 1; other < end; other++) {
      (shared[owners[other] as number] as number) += weight;
    }
  }
}

function keepIfHigh(highest: number[], similarity: number): void {
  if (highest.length === NEIGHBOURS && similarity <= (highest[NEIGHBOURS - 1] as number)) return;
  highest.splice(highest.findLastIndex((each) => each >= similarity) + 1, 0, similarity);
  highest.length = Math.min(highest.length, NEIGHBOURS);
}

function best(pairs: RankedPair[]): RankedPair[] {
  return pairs.sort((a, b) => b.similarity - a.similarity).slice(0, MAX_PAIRS);
}

/** All fingerprints in one array, with those of one hash together. `places` are each entry's that count. */
function indexOf(entries: readonly Entry[]) {
  const packed = new Float64Array(entries.reduce((sum, { fingerprints }) => sum + fingerprints.length, 0));
  let size = 0;
  for (const [index, { fingerprints }] of entries.entries()) {
    for (const hash of fingerprints) {
      packed[size++] = hash * INDEX_RANGE + index;
    }
  }
  packed.sort();
  const hashAt = (place: number) => Math.floor((packed[place] as number) / INDEX_RANGE);
  const owners = new Int32Array(size).map((_, place) => (packed[place] as number) - hashAt(place) * INDEX_RANGE);

  const { weigh, rarest } = scaleFor(entries);
  // Each place of `packed`, once read, holds its weight and where its hash ends. Both are at `2 * place`.
  const [weights, ends] = [new Float32Array(packed.buffer), new Int32Array(packed.buffer).subarray(1)];
  const room = entries.map(({ fingerprints }) => new Int32Array(fingerprints.length));
  const sizes = new Int32Array(entries.length);
  const common = new Set<number>();
  for (let start = 0, end = 0; start < size; start = end) {
    while (end < size && hashAt(end) === hashAt(start)) {
      end++;
    }
    const weight = end - start === 1 ? rarest : weigh(owners.subarray(start, end));
    if (weight === 0) {
      common.add(hashAt(start));
      continue;
    }
    for (let place = start; place < end; place++) {
      weights[2 * place] = weight;
      ends[2 * place] = end;
      const owner = owners[place] as number;
      (room[owner] as Int32Array)[(sizes[owner] as number)++] = place;
    }
  }
  const places = room.map((own, index) => own.subarray(0, sizes[index]));
  return { owners, weights, ends, places, sizes, common, rarest };
}

/** The weight of a fingerprint is the logarithm of how much rarer it is than one that is common. */
function scaleFor(entries: readonly Entry[]) {
  const teams = firstOfEach(entries.map(({ team }) => team));
  const programs = firstOfEach(entries.map(({ fingerprints }) => hashValue(fingerprints.join())));
  const classSize = Math.min(teams.count, LARGEST_CLASS) + UNSEEN_STUDENTS;
  const weightFor = (holders: number) => Math.max(0, Math.log((COMMON_SHARE * classSize) / Math.max(1, holders - 1)));
  const weigh = (owners: Int32Array) => {
    const countOf = ({ isFirst }: typeof teams) => owners.reduce((sum, owner) => sum + Number(isFirst[owner]), 0);
    // Programs that differ elsewhere show what is common even in a small class.
    const isCommon = programs.count >= UNSEEN_STUDENTS && countOf(programs) > COMMON_SHARE * programs.count;
    return isCommon ? 0 : weightFor(countOf(teams));
  };
  return { weigh, rarest: weightFor(1) };
}

function firstOfEach(keys: readonly string[]): { isFirst: boolean[]; count: number } {
  const seen = new Set<string>();
  const isFirst = keys.map((key) => seen.size < seen.add(key).size);
  return { isFirst, count: seen.size };
}
