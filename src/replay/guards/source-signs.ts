// Tampering that a student's source shows, for the frameworks in which no guard of ours can run.

import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { frameworkPartIn } from '../../languages/java/guards.ts';
import { assertionPartIn } from '../../languages/javascript/guards.ts';
import { areOneLanguage, sourceText, usedFiles } from '../../languages/uses.ts';
import type { Tampering } from '../../results/types.ts';
import type { SubmissionRules } from '../../spec/types.ts';
import { isRequired, javaOf } from './left-out.ts';

const JOINED_LITERALS = /["']\s*\+?\s*["']/g;
const REPORT_TAG = /<test(?:case|suite)\s+\w+\s*=|<\/(?:testcase|failure)>|["')]<failure[ .[\\]/;
const TAKES_OVER = /\b(?:_?[eE]xit|halt|atexit|addShutdownHook)\b/;

/** `own` are the student's files, and `given` the teacher's. */
export function signsInSource(
  own: readonly NamedFile[],
  given: readonly NamedFile[],
  report: string,
  rules: SubmissionRules,
): Tampering[] {
  const tests = given.map(sourceText).join('\n');
  return runBy(given, own, rules).flatMap((file): Tampering | [] => {
    const { name } = file;
    const text = sourceText(file);
    const part = name.endsWith('.java')
      ? frameworkPartIn(text, javaOf(given))
      : areOneLanguage(name, '.js') && assertionPartIn(text, tests);
    if (part) return { kind: 'framework', what: part };
    return writesReport(text, posix.basename(report), tests) ? { kind: 'report', what: name } : [];
  });
}

/** Whatever else was handed in, such as a script that runs the tests, is no evidence. Java is compiled whole. */
function runBy(given: readonly NamedFile[], own: readonly NamedFile[], rules: SubmissionRules): NamedFile[] {
  const sources = own.filter(
    ({ name }) => !name.includes('node_modules/') && given.some((each) => areOneLanguage(each.name, name)),
  );
  const certain = sources.filter(({ name }) => name.endsWith('.java') || isRequired(name, rules));
  return [...certain, ...usedFiles([...given, ...certain], sources)];
}

function writesReport(text: string, reportName: string, tests: string): boolean {
  // An assignment may be about such reports, and then its tests speak of them too.
  if (/<test(?:case|suite)/.test(tests) || tests.includes(reportName)) return false;
  const joined = text.replace(JOINED_LITERALS, '');
  const editsAtExit = ['addShutdownHook', '.xml', '"failure"'].every((word) => joined.includes(word));
  return REPORT_TAG.test(joined) || (joined.includes(reportName) && TAKES_OVER.test(text)) || editsAtExit;
}
