// Which of a submission's files a check reads.

import { posix } from 'node:path';
import { isAskedFor, isGlob } from '../base/globs.ts';
import { LANGUAGES, languageOf } from '../languages/index.ts';
import { type Check, needsParseTree } from './check.ts';

const DATA = /\.(?:txt|md|csv|json|pdf|docx?|png|jpe?g|zip)$/i;

/** The names and globs that it is pointed at. None means every file. */
export function patternsOf(check: Check, required: readonly string[]): readonly string[] {
  return check.files.length > 0 ? check.files : required;
}

/** Data is read only by a check that names it, and a parse tree needs a language that we know. */
export function canRead(check: Check, name: string): boolean {
  const isData = check.files.length === 0 && DATA.test(name);
  return !isData && (!needsParseTree(check) || languageOf(name)?.grammar !== undefined);
}

/** Whether a name or glob can stand for a file that the check reads. A glob with a pattern for its ending may. */
export function mayRead(check: Check, pattern: string): boolean {
  const ending = posix.extname(pattern);
  if (!isGlob(pattern) || /^\.\w+$/.test(ending)) {
    return canRead(check, pattern);
  }
  const isKnown = LANGUAGES.some(
    ({ extensions, grammar }) => grammar && extensions.some((each) => isAskedFor(`a${each}`, [`*${ending}`])),
  );
  return isKnown || !needsParseTree(check) || !/^\.\{[\w,]+\}$/.test(ending);
}
