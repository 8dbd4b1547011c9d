import { elision, shorten } from '../base/text/visible.ts';
import { type CompareOptions, partsDigits } from './options.ts';

const WHOLE_LINE_LENGTH = 120;
const LEAD_LENGTH = 30;

/** How far into each line the two agree, passing over what the options ignore. */
export function commonPrefixLength(expected: string, actual: string, options: CompareOptions): [number, number] {
  const fold = (character: string) => (options.letterCase === 'ignore' ? character.toLowerCase() : character);
  let expectedAt = 0;
  let actualAt = 0;
  while (expectedAt < expected.length && actualAt < actual.length) {
    if (fold(expected.charAt(expectedAt)) === fold(actual.charAt(actualAt))) {
      expectedAt++;
      actualAt++;
      continue;
    }
    const [wanted, got] = [pastIgnored(expected, expectedAt, options), pastIgnored(actual, actualAt, options)];
    const bothSpaces = /^\s\s$/.test(expected.charAt(expectedAt) + actual.charAt(actualAt));
    if (wanted > expectedAt || got > actualAt) [expectedAt, actualAt] = [wanted, got];
    else if (bothSpaces && options.spaces === 'ignore') [expectedAt, actualAt] = [expectedAt + 1, actualAt + 1];
    else break;
  }
  // Two emoji often share the first of their two halves.
  const half = Number(/[\ud800-\udbff]/.test(expected.charAt(expectedAt - 1)));
  return [expectedAt - half, actualAt - half];
}

/** A line as it is if short, or else the part of it around an index. */
export function windowAround(line: string, index: number): string {
  if (line.length <= WHOLE_LINE_LENGTH) return line;
  const start = index > 2 * LEAD_LENGTH ? index - LEAD_LENGTH : 0;
  return (start ? elision(start) : '') + shorten(line.slice(start), index - start + 40);
}

/** The index after the white space here, if that does not count. */
function pastIgnored(line: string, index: number, { spaces }: CompareOptions): number {
  if (spaces !== 'ignore' && spaces !== 'collapse') return index;
  const space = spaces === 'ignore' ? /\s/ : /[ \t]/;
  let end = index;
  while (space.test(line.charAt(end))) end++;
  const counts = spaces === 'ignore' ? partsDigits(line, index, end) : index > 0 && !space.test(line.charAt(index - 1));
  return counts ? index : end;
}
