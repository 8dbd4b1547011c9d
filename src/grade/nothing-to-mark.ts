import { attempt } from '../base/attempt.ts';
import { readText } from '../base/disk/files.ts';
import type { Code, Notice } from '../notices/notice.ts';
import type { CaseOutcome } from '../results/types.ts';
import { starterFiles } from '../spec/starter.ts';
import type { Spec } from '../spec/types.ts';
import type { Prepared } from './prepare.ts';

const MAX_BYTES = 2 ** 20;
/** With one of these, there is more to the submission than the files that we have. */
const UNREAD: Code[] = ['latest-attempt', 'other-archive', 'bad-zip', 'not-read', 'link-left-out', 'unsafe-name'];

/** Says so if every file that was handed in is empty or a starter, apart from white space. Any other may be what is marked. */
export function nothingToMark(spec: Spec, { handedIn, notices }: Prepared, cases: readonly CaseOutcome[]): Notice[] {
  if (!spec.checks.some(({ manual }) => manual) || notices.some(({ code }) => UNREAD.includes(code))) return [];
  // A starter that passes everything is no sign that nothing was done.
  if (cases.every(({ verdict }) => ['passed', 'error', 'undecided'].includes(verdict))) return [];
  const bare = (text: string) => text.replace(/\s+/g, '');
  const given = new Set(['', ...starterFiles(spec).map(({ text }) => bare(text))]);
  const isUntouched = handedIn.every(({ path }) => attempt(() => given.has(bare(readText(path, MAX_BYTES)))));
  return isUntouched ? [{ code: 'nothing-to-mark', facts: {} }] : [];
}
