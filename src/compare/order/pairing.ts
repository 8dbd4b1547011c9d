// Pairs expected lines with actual ones in any order. A pattern may fit several lines and take the one that another
// needs, so this is a bipartite matching, by augmenting paths.
import { type ExpectedLine, lineMatches } from '../match.ts';
import { type CompareOptions, hasTolerance, isAnyWording, normalise } from '../options.ts';
import type { DialogueLine } from '../prompts.ts';

export interface Unpaired {
  missing: ExpectedLine[];
  extra: DialogueLine[];
}

/** Expected lines that read the same, and the actual lines that they have taken. */
interface Group {
  lines: [ExpectedLine, ...ExpectedLine[]];
  taken: DialogueLine[];
  /** A search for room here has failed, as any later one would. */
  isClosed: boolean;
}

/** `line` would enter `group`. It leaves the group of `from`, whose own line then takes its place. */
interface Move {
  line: DialogueLine;
  group: Group;
  from: Move | undefined;
}

/** `{{lines}}` among the expected lines takes all that are left over. */
export function pairUp(
  expected: ExpectedLine[],
  actual: DialogueLine[],
  options: CompareOptions,
  spend: (characters: number) => void,
): Unpaired {
  const wanted = expected.filter(({ test }) => test);
  const pairing = new Pairing(wanted, options, spend);
  // A line that has a place never loses it, so those that need one go first.
  const extra = actual.filter((line) => !line.optional && !pairing.place(line));
  for (const line of actual) if (line.optional) pairing.place(line);
  return { missing: pairing.missing(), extra: wanted.length < expected.length ? [] : extra };
}

class Pairing {
  /** Normalised text → the lines that only this text matches. */
  private readonly literal = new Map<string, Group>();
  private readonly loose = new Map<string, Group>();
  private readonly fits: (group: Group, line: DialogueLine) => boolean;
  private room: number;

  constructor(expected: ExpectedLine[], options: CompareOptions, spend: (characters: number) => void) {
    for (const line of expected) {
      const { text } = line;
      const isLoose = text.includes('{{') || isAnyWording(text, options) || (hasTolerance(options) && /\d/.test(text));
      const [groups, key] = isLoose ? [this.loose, text] : [this.literal, normalise(text, options)];
      const group = groups.get(key);
      if (group) group.lines.push(line);
      else groups.set(key, { lines: [line], taken: [], isClosed: false });
    }
    this.fits = (group, line) => lineMatches(group.lines[0], line, options, spend);
    this.room = expected.length;
  }

  /** Finds the line a place, moving others if need be. Says whether there was one. */
  place(line: DialogueLine): boolean {
    if (this.room === 0) return false;
    const reached = new Set<Group>();
    const queue: { line: DialogueLine; from: Move | undefined }[] = [{ line, from: undefined }];
    for (const waiting of queue) {
      const free = this.groupsFor(waiting.line, hasRoom).next().value;
      if (free) {
        this.apply({ ...waiting, group: free });
        return true;
      }
      const isNew = (group: Group) => !hasRoom(group) && !group.isClosed && !reached.has(group);
      for (const group of this.groupsFor(waiting.line, isNew)) {
        reached.add(group);
        const from = { ...waiting, group };
        for (const taken of group.taken) queue.push({ line: taken, from });
      }
    }
    for (const group of reached) group.isClosed = true;
    return false;
  }

  missing(): ExpectedLine[] {
    return [...this.literal.values(), ...this.loose.values()]
      .flatMap(({ lines, taken }) => lines.slice(taken.length))
      .sort((a, b) => a.number - b.number);
  }

  private *groupsFor(line: DialogueLine, isWanted: (group: Group) => boolean): Generator<Group, undefined> {
    const literal = this.literal.get(line.normal);
    if (literal && isWanted(literal)) yield literal;
    // Most lines are printed just as they are expected, which spares trying each of the others.
    const same = this.loose.get(line.text);
    if (same && isWanted(same) && this.fits(same, line)) yield same;
    for (const group of this.loose.values()) if (isWanted(group) && this.fits(group, line)) yield group;
  }

  private apply(last: Move): void {
    this.room--;
    last.group.taken.push(last.line);
    for (let move = last; move.from; move = move.from) {
      const { taken } = move.from.group;
      taken[taken.indexOf(move.line)] = move.from.line;
    }
  }
}

function hasRoom({ lines, taken }: Group): boolean {
  return taken.length < lines.length;
}
