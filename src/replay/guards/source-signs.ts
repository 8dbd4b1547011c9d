// Tampering that a student's source shows, for the frameworks in which no guard of ours can run.

import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { frameworkPartIn } from '../../languages/java/guards.ts';
import { areOneLanguage, sourceText } from '../../languages/uses.ts';
import type { Tampering } from '../../results/types.ts';
import { javaOf } from './left-out.ts';

const JOINED_LITERALS = /["']\s*\+?\s*["']/g;
const REPORT_TAG = /<test(?:case|suite)\s+\w+\s*=|<\/(?:testcase|failure)>|["')]<failure[ .[\\]/;
const TAKES_OVER = /\b(?:_?[eE]xit|halt|atexit|addShutdownHook)\b/;

/** `own` are the student's files, and `given` the teacher's. Only source in the language of the tests can be run by them. */
export function signsInSource(own: readonly NamedFile[], given: readonly NamedFile[], report: string): Tampering[] {
  const [java, tests] = [javaOf(given), given.map(sourceText).join('\n')];
  const reportName = posix.basename(report);
  return own
    .filter(({ name }) => !name.includes('node_modules/') && given.some((each) => areOneLanguage(each.name, name)))
    .flatMap((file): Tampering | [] => {
      const text = sourceText(file);
      const part = file.name.endsWith('.java') && frameworkPartIn(text, java);
      if (part) return { kind: 'framework', what: part };
      const joined = text.replace(JOINED_LITERALS, '');
      // An assignment may be about such reports, and then its tests speak of them too.
      const hasTags = REPORT_TAG.test(joined) && !/<test(?:case|suite)/.test(tests);
      const aimsAtIt = joined.includes(reportName) && TAKES_OVER.test(text) && !tests.includes(reportName);
      const editsAtExit = ['addShutdownHook', '.xml', '"failure"'].every((word) => joined.includes(word));
      return hasTags || aimsAtIt || editsAtExit ? { kind: 'report', what: file.name } : [];
    });
}
