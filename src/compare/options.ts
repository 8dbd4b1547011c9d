export interface CompareOptions {
  spaces: 'exact' | 'trim' | 'collapse' | 'ignore';
  blankLines: 'exact' | 'ignore';
  letterCase: 'exact' | 'ignore';
  prompts: 'exact' | 'ignore';
  /** Expected lines for which any one non-blank line may stand. */
  anyWording: string[];
  /** How far a number may lie from the expected one. Without it, numbers are text like any other. */
  tolerance?: number;
}

export const DEFAULT_COMPARE: CompareOptions = {
  spaces: 'trim',
  blankLines: 'exact',
  letterCase: 'exact',
  prompts: 'exact',
  anyWording: [],
};

/** The same options, blind to all that counts as layout. */
export function ignoringLayout(options: CompareOptions): CompareOptions {
  return { ...options, spaces: 'ignore', blankLines: 'ignore', letterCase: 'ignore' };
}

/** A line less what the options say does not count. Two literal lines match when these are equal. */
export function normalise(line: string, options: CompareOptions): string {
  const spaced = applySpaces(line.normalize('NFC'), options.spaces);
  return options.letterCase === 'ignore' ? spaced.toLowerCase() : spaced;
}

export function isAnyWording(expected: string, options: CompareOptions): boolean {
  return options.anyWording.some((line) => normalise(line, options) === normalise(expected, options));
}

export function isBlank(line: string): boolean {
  return line.trim() === '';
}

/** Drops spaces and tabs from the end. A loop, since `/[ \t]+$/` is quadratic on a long run of spaces. */
export function trimEnd(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  return line.slice(0, end);
}

function applySpaces(line: string, spaces: CompareOptions['spaces']): string {
  switch (spaces) {
    case 'exact':
      return line;
    case 'trim':
      return trimEnd(line);
    case 'collapse':
      return line.replace(/[ \t]+/g, ' ').replace(/^ | $/g, '');
    case 'ignore':
      return line.replace(/\s+/g, '');
  }
}
