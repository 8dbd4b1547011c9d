// The verdict is the first row that applies in the table of docs/results.md.

import { cutAt, linesOf, type Place, promptOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { showsFailure } from '../../languages/failures.ts';
import type { CaseMismatch, Outcome, Verdict } from '../../results/types.ts';
import type { Run } from '../../run/types.ts';
import { type Case, isScreen } from '../../spec/types.ts';
import { errorTail, explainEnding, explainMoreInput, explainUnread } from '../explain.ts';
import { type CaseMatcher, matcherOf } from '../matcher.ts';
import { misquotedInput } from '../misquoted-input.ts';
import { type CaseRun, observed } from '../outcome.ts';
import { outputOf } from '../output.ts';
import { judgeFailure } from '../ruling.ts';
import { explainUnsent, moveLeft } from '../script.ts';

export function judgeDialogue(testCase: Case, run: CaseRun): Outcome {
  const outcome = judgeAsWritten(testCase, run);
  // A program that has lost all the points in another way needs no ruling.
  const mayEarn = ['passed', 'wrong-layout'].includes(outcome.verdict) || (testCase.credit === 'parts' && run.ruling);
  const failure = testCase.judge && mayEarn && judgeFailure(testCase.judge, run.ruling);
  if (failure) return { ...observed(run), verdict: 'error', ...failure };
  const message = misquotedInput(testCase, run, outcome.mismatch);
  return message ? { ...observed(run), verdict: 'error', message } : outcome;
}

function judgeAsWritten(testCase: Case, run: CaseRun): Outcome {
  const matcher = matcherOf(testCase);
  const ended = endedAsExpected(testCase, run);
  const mayNeedEnd = ended && testCase.endOfInput !== false;
  if (run.endOfInput && !mayNeedEnd) return wantsMoreInput(testCase, run, run.endOfInput, matcher);

  const output = outputOf(run);
  const mismatch = matcher.firstMismatch(output);
  const outcome = { ...observed(run), mismatch };
  const wrong = (message: string | undefined): Outcome => ({ ...outcome, verdict: 'wrong-output', message });
  const left = moveLeft(testCase, run);
  // We ended it ourselves, at a screen that was wrong.
  if (left !== undefined && run.ending.kind === 'waiting') return { ...outcome, verdict: 'wrong-output' };
  // Under `end: waiting`, a clean exit is a dialogue cut short, not a crash.
  const endedEarly = !ended && endedAsExpected({ ...testCase, end: 'exit' }, run);
  if (!ended && !endedEarly) {
    const log = errorTail(run, mismatch);
    const verdict = verdictOfEnding(run, log);
    const message = explainEnding(verdict, run, testCase);
    const mayBeStatus = (testCase.exit === 'any' && run.ending.kind === 'signalled' && !mismatch) || undefined;
    return verdict === 'crashed' || verdict === 'out-of-memory'
      ? { ...outcome, verdict, message, log, mismatch: asCrash(mismatch), mayBeStatus }
      : { ...outcome, verdict, message };
  }
  if (mismatch && run.endOfInput && askedOnceTooOften(run, run.endOfInput, matcher)) {
    return wantsMoreInput(testCase, run, run.endOfInput, matcher);
  }
  const read = run.typed.length - Number(run.lastUnread ?? false);
  if (left !== undefined) return wrong(isScreen(left) ? undefined : explainUnsent(left));
  if (testCase.io === 'terminal' && !testCase.terminal && read < testCase.input.length) {
    return wrong(explainUnread(testCase.input, read));
  }
  if (endedEarly) return wrong('The program ended, but should have been waiting for more input.');
  if (!mismatch) return { ...outcome, verdict: 'passed' };
  return { ...outcome, verdict: matcher.ignoringLayout().firstMismatch(output) ? 'wrong-output' : 'wrong-layout' };
}

export function endedAsExpected({ end, exit, signal }: Case, { ending }: Run): boolean {
  if (end === 'waiting') return ending.kind === 'waiting';
  if (signal) return ending.kind === 'signalled' && ending.signal === signal;
  if (ending.kind === 'signalled') return exit === ending.status;
  return ending.kind === 'exited' && (exit === 'any' || ending.status === exit);
}

function verdictOfEnding({ ending }: Run, log: string | undefined): Verdict {
  if (ending.kind === 'timed-out' || ending.kind === 'too-much-output' || ending.kind === 'out-of-memory') {
    return ending.kind;
  }
  return showsFailure('outOfMemory', log ?? '') ? 'out-of-memory' : 'crashed';
}

function wantsMoreInput(testCase: Case, run: CaseRun, place: Place, matcher: CaseMatcher): Outcome {
  const transcript = run.beforeEnd ?? cutAt(run.transcript, place);
  const mismatch = matcher.firstMismatch({ ...run, transcript, endsInPrompt: true });
  const prompt = promptOf(transcript);
  const rightSoFar = mismatch?.in !== 'transcript' || mismatch.agreedLines >= linesOf(transcript).length;
  // A program that reads to the end of its input is not asking too much: it crashed on what it had read.
  const after = run.transcript.slice(transcript.length);
  const crashedLater =
    prompt === '' && run.ending.kind === 'exited' && run.ending.status !== 0 && !showsFailure('endOfInput', after);
  return {
    ...observed({ ...run, transcript }),
    verdict: 'wants-more-input',
    message: explainMoreInput(testCase, prompt, rightSoFar),
    log: crashedLater ? errorTail({ ...run, transcript: after, typed: [] }, undefined) : undefined,
    mismatch,
  };
}

/** All was right up to a prompt that should not be there, at which the program shrugged off ^D, as C's scanf does. */
function askedOnceTooOften(run: CaseRun, place: Place, matcher: CaseMatcher): boolean {
  return (
    place.column > 0 &&
    matcher.transcript !== undefined &&
    !matcher.firstMismatch({ ...run, transcript: cutAt(run.transcript, { ...place, column: 0 }) })
  );
}

/** Word-by-word advice on a traceback would only confuse. */
function asCrash(mismatch: CaseMismatch | undefined): CaseMismatch | undefined {
  const [first] = mismatch?.differences ?? [];
  // The report of a leak begins with a blank line.
  const printed = mismatch?.differences.find(({ actual }) => actual?.text.trim() !== '')?.actual;
  if (!mismatch || !first || !printed || !showsFailure('crashReport', printed.text)) return mismatch;
  const instead = first.expected ? `, before the line ${quote(first.expected.text)}` : '';
  return { ...mismatch, diagnosis: `The program crashed here${instead}.`, differences: [first] };
}
