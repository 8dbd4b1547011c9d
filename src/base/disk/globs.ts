import picomatch from 'picomatch';

export function isGlob(name: string): boolean {
  return /[*?[{]/.test(name);
}

/** Whether a name is among these names and globs. Where there are none, every name is. */
export function isAskedFor(name: string, patterns: readonly string[]): boolean {
  return patterns.length === 0 || patterns.includes(name) || picomatch.isMatch(name, [...patterns]);
}
