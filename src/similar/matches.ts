// The parts of two programs that match, as Dolos finds them.
import { File, FingerprintIndex, Region, TokenizedFile, WinnowFilter } from '@dodona/dolos-core';
import { groupBy } from '../base/group-by.ts';
import { endOf } from '../base/text/transcript.ts';
import type { MatchingPart, Source, SourceSpan } from '../results/types.ts';
import { BREAK, RUN_LENGTH, runHashes, type Token } from './tokens.ts';

export interface Side {
  sources: readonly Source[];
  tokens: readonly Token[];
}

/** The first and the last token. */
type Stretch = [number, number];

// A shorter match would be a scrap of one line.
const SHORTEST_PART = 8;
// Dolos's work grows with the square of both of these.
const MOST_FINGERPRINTS = 1500;
const MOST_REPEATS = 20;
const MOST_PARTS = 100;

/** In the order of the first program. `given` is what everyone began with, and `common` what too many share. */
export function matchingParts(
  sides: [Side, Side],
  given: readonly Token[],
  common: ReadonlySet<number>,
): MatchingPart[] {
  const hashes = runHashes(sides[0].tokens);
  const isTelling = ([start, stop]: Stretch) =>
    hashes.subarray(start + RUN_LENGTH - 1, stop + 1).some((hash) => !common.has(hash));
  const taken = [new Uint8Array(sides[0].tokens.length), new Uint8Array(sides[1].tokens.length)] as const;
  const isFree = (side: 0 | 1, [start, stop]: Stretch) =>
    taken[side].subarray(start, stop + 1).reduce((sum, each) => sum + each, 0) <= (stop - start) / 3;
  const chosen: [Stretch, Stretch][] = [];
  for (const [left, right] of fragmentsOf(sides, given).sort(([a], [b]) => b[1] - b[0] - (a[1] - a[0]))) {
    if (chosen.length < MOST_PARTS && isFree(0, left) && isFree(1, right) && isTelling(left)) {
      taken[0].fill(1, left[0], left[1] + 1);
      taken[1].fill(1, right[0], right[1] + 1);
      chosen.push([left, right]);
    }
  }
  chosen.sort(([a], [b]) => a[0] - b[0]);
  return joined(chosen.map(([left, right]) => [spanOf(sides[0], left), spanOf(sides[1], right)]));
}

function fragmentsOf([left, right]: [Side, Side], given: readonly Token[]): [Stretch, Stretch][] {
  const window = Math.ceil(Math.max(left.tokens.length, right.tokens.length) / MOST_FINGERPRINTS);
  const files = [asFile('left', left.tokens), asFile('right', right.tokens)] as const;
  const hashesOf = (file: TokenizedFile, size: number) =>
    new WinnowFilter(SHORTEST_PART, size).fingerprints(file.tokens).map(({ hash }) => hash);
  const repeated = files.flatMap((file) =>
    [...groupBy(hashesOf(file, window), (hash) => hash)].flatMap(([hash, all]) =>
      all.length > MOST_REPEATS ? hash : [],
    ),
  );
  const index = new FingerprintIndex(SHORTEST_PART, window);
  index.addIgnoredHashes([...repeated, ...hashesOf(asFile('given', given), 1)]);
  index.addFiles([...files]);
  return index
    .getPair(...files)
    .buildFragments()
    .flatMap(({ pairs }): [Stretch, Stretch][] => {
      const [first, last] = [pairs[0], pairs.at(-1)];
      if (!first || !last) return [];
      const stretchOn = (side: 'left' | 'right'): Stretch => [first[side].start, last[side].stop];
      return [[stretchOn('left'), stretchOn('right')]];
    });
}

/** Each file has breaks of its own, which therefore match nothing. Lines are found from our tokens, not from regions. */
function asFile(name: string, tokens: readonly Token[]): TokenizedFile {
  const texts = tokens.map(({ text }) => (text === BREAK ? `break in ${name}` : text));
  const nowhere = new Array<Region>(texts.length).fill(new Region(0, 0, 0, 0));
  return new TokenizedFile(new File(name, ''), texts, nowhere);
}

function spanOf({ sources, tokens }: Side, [start, stop]: Stretch): SourceSpan {
  const first = tokens[start] as Token;
  const last = tokens.slice(start, stop + 1).findLast(({ source }) => source === first.source) ?? first;
  const { file, text } = sources[first.source] as Source;
  const lineAt = ({ offset }: Token) => endOf(text.slice(0, offset)).line;
  return { file, from: lineAt(first), to: lineAt(last) };
}

/** Parts that follow each other in both programs are one, with a small edit between. */
function joined(parts: readonly MatchingPart[]): MatchingPart[] {
  const follows = (a: SourceSpan, b: SourceSpan) => a.file === b.file && b.from >= a.to && b.from <= a.to + 1;
  const all: MatchingPart[] = [];
  for (const [left, right] of parts) {
    const last = all.at(-1);
    if (last && follows(last[0], left) && follows(last[1], right)) {
      last[0].to = left.to;
      last[1].to = right.to;
    } else {
      all.push([left, right]);
    }
  }
  return all;
}
