// A transcript that shows other input than its case types fails every program, and that is no student's fault.
// It shows only in a run, since a program may hide what is typed.

import { linesOf } from '../base/text/transcript.ts';
import { quote } from '../base/text/visible.ts';
import { normalise } from '../compare/options.ts';
import { hasPattern } from '../compare/pattern.ts';
import type { CaseMismatch } from '../results/types.ts';
import type { Run } from '../run/types.ts';
import { type Case, lineInFile } from '../spec/types.ts';

/** Says so, if the first difference is just that. */
export function misquotedInput(testCase: Case, run: Run, mismatch: CaseMismatch | undefined): string | undefined {
  const { transcript, input, compare, terminal } = testCase;
  const { expected, actual } = mismatch?.differences[0] ?? {};
  const typed = run.typed.find(({ line }) => line === actual?.line);
  if (!transcript || terminal || mismatch?.in !== 'transcript' || !expected || !typed?.text.trim()) return undefined;
  const lines = linesOf(transcript.text);
  const [wanted = '', got = ''] = [lines[expected.line - 1], linesOf(run.transcript)[typed.line - 1]];
  const prompt = got.slice(0, typed.column);
  if (got !== prompt + typed.text || !wanted.startsWith(prompt) || hasPattern(wanted)) return undefined;

  const shown = wanted.slice(prompt.length).trim();
  const showsIt = (line: string) => normalise(line, compare).endsWith(normalise(typed.text, compare).trim());
  if (shown === '' || showsIt(wanted)) return undefined;
  // A program that is a read ahead or behind gets an input that the transcript does have, in another place.
  const isNowhere =
    prompt.trim() !== '' &&
    !lines.some((line) => hasPattern(line) || showsIt(line)) &&
    !input.some((each) => each.trim() !== '' && shown.endsWith(each.trim()));
  if (!isNowhere && (shown.toLowerCase() !== typed.text.trim().toLowerCase() || input.includes(shown)))
    return undefined;
  return `The case types ${quote(typed.text)}, but its transcript shows ${quote(shown)} there, on line ${lineInFile(transcript, expected.line)} of its file. This is a mistake in the spec: make the two agree.`;
}
