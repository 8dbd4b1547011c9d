import picomatch from 'picomatch';
import { scriptName } from './notebook-names.ts';

export function isGlob(name: string): boolean {
  return /[*?[{]/.test(name);
}

/** Whether a name is among these names and globs, or is the script of a notebook that is. Where there are none, every name is. */
export function isAskedFor(name: string, patterns: readonly string[]): boolean {
  const all = [...new Set([...patterns, ...patterns.map(scriptName)])];
  return all.length === 0 || all.includes(name) || picomatch.isMatch(name, all);
}

/** Whether a file that a run left is the one that a name or glob means. */
export function isMeantBy(pattern: string, name: string): boolean {
  return name === pattern || (isGlob(pattern) && picomatch.isMatch(name, pattern, { dot: true }));
}

/** The same as a regular expression, for our code in other languages. */
export function globSource(pattern: string): string {
  return picomatch.makeRe(pattern, { dot: true }).source;
}
