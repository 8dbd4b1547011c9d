// What the run of a teacher's `judge` means. It passes the output, fails it, or has itself failed. Pure.

import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { firstFew } from '../base/text/words.ts';
import { showsFailure } from '../languages/failures.ts';
import type { CaseMismatch, Outcome } from '../results/types.ts';
import type { Ending } from '../run/types.ts';
import type { Judge } from '../spec/types.ts';

export interface Ruling {
  ending: Ending;
  stdout: string;
  stderr: string;
}

const MAX_LINES = 20;
const MAX_LINE_LENGTH = 300;
// A shell goes on after a command that it cannot start.
const NOT_STARTED = /^\S+: (?:line )?\d+: .*(?:not found|Permission denied|No such file or directory)$/m;

/** Undefined unless the judge has failed the output. */
export function rejection(ruling: Ruling | undefined): CaseMismatch | undefined {
  if (!ruling || whyBroken(ruling) || statusOf(ruling) === 0) return undefined;
  const said = bounded(linesOf(ruling.stdout.trim()));
  const diagnosis = said[0] ?? 'The judge does not accept this output.';
  return { in: 'judge', diagnosis, said, differences: [], agreedLines: 0, expectedLine: 1 };
}

/** Undefined if the judge has decided. What it printed may give the answer away, and so is kept apart from the message. */
export function judgeFailure(
  judge: Judge,
  ruling: Ruling | undefined,
): Pick<Outcome, 'message' | 'judgeLog'> | undefined {
  const why = ruling ? whyBroken(ruling) : 'it was not run';
  if (!why) return undefined;
  const { ending, stdout = '', stderr = '' } = ruling ?? {};
  const printed = linesOf(stderr.trim() || stdout.trim()).slice(-MAX_LINES);
  const names = firstFew(
    judge.files.map(({ name }) => name),
    8,
  );
  const lines = [
    `Its folder had ${names.length > 0 ? `only ${names.join(', ')}` : 'no files'}. Name any other file or folder that it needs in its command.`,
    ...(ending?.kind === 'error' ? [ending.reason] : bounded(printed)),
  ];
  return { message: `The judge failed, so this output has no verdict: ${why}.`, judgeLog: lines.join('\n') };
}

/** Most languages end with 1 when they crash, and so does a compiler. A judge that means 1 has no cause to complain in silence. */
function whyBroken(ruling: Ruling): string | undefined {
  const { ending, stdout, stderr } = ruling;
  if (ending.kind === 'error') return 'it could not be run';
  if (ending.kind === 'signalled') return `it was ended by ${ending.signal}`;
  if (ending.kind === 'timed-out') return 'it ran out of time';
  if (ending.kind !== 'exited')
    return `it passed its limit on ${ending.kind === 'out-of-memory' ? 'memory' : 'output'}`;
  if (ending.status > 1) return `it ended with exit status ${ending.status}, where 0 passes and 1 fails`;
  if (showsFailure('crashReport', stderr) || NOT_STARTED.test(stderr)) return 'it crashed';
  const onlyComplained = ending.status === 1 && stdout.trim() === '' && stderr.trim() !== '';
  return onlyComplained ? 'it ended with exit status 1, and printed to stderr but no message to stdout' : undefined;
}

function statusOf({ ending }: Ruling): number | undefined {
  return ending.kind === 'exited' ? ending.status : undefined;
}

function bounded(lines: readonly string[]): string[] {
  return firstFew(lines, MAX_LINES, (count) => `⟨${count} more lines⟩`).map((line) => shorten(line, MAX_LINE_LENGTH));
}
