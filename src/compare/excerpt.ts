import { elision, shorten } from '../base/visible.ts';
import type { CompareOptions } from './options.ts';

const WHOLE_LINE_LENGTH = 120;
const LEAD_LENGTH = 30;

/** How far into each line the two agree, passing over what the options ignore. */
export function commonPrefixLength(expected: string, actual: string, options: CompareOptions): [number, number] {
  const skipsSpaces = options.spaces === 'ignore' || options.spaces === 'collapse';
  const fold = (character: string) => (options.letterCase === 'ignore' ? character.toLowerCase() : character);
  let expectedAt = 0;
  let actualAt = 0;
  while (expectedAt < expected.length && actualAt < actual.length) {
    if (fold(expected.charAt(expectedAt)) === fold(actual.charAt(actualAt))) {
      expectedAt++;
      actualAt++;
    } else if (skipsSpaces && isIgnoredSpace(expected, expectedAt, options)) expectedAt++;
    else if (skipsSpaces && isIgnoredSpace(actual, actualAt, options)) actualAt++;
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

function isIgnoredSpace(line: string, index: number, { spaces }: CompareOptions): boolean {
  if (spaces === 'ignore') return /\s/.test(line.charAt(index));
  return /[ \t]/.test(line.charAt(index)) && (index === 0 || /[ \t]/.test(line.charAt(index - 1)));
}
