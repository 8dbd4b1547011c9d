// Sentences about how a run ended, for a reader who has been programming for a month.
import { linesOf } from '../base/text/transcript.ts';
import { quote, shorten } from '../base/text/visible.ts';
import { plural, sizeInWords } from '../base/text/words.ts';
import { reportStart } from '../languages/c/sanitizers.ts';
import type { CaseMismatch, Verdict } from '../results/types.ts';
import type { Run } from '../run/types.ts';
import type { Case } from '../spec/types.ts';

const SIGNALS: Record<string, string> = {
  SIGSEGV: 'a segmentation fault: it used memory that is not its own',
  SIGBUS: 'a bus error: it used an address at which there is no memory',
  SIGILL: 'an illegal instruction, as when a function ends without the value that it should return',
  SIGFPE: 'an arithmetic fault, such as a division by zero',
  SIGABRT: 'an abort, as after a failed assertion or an uncaught exception',
  SIGXFSZ: 'a file that grew past the limit',
};
const LOG_LINES = 12;

export function explainEnding(
  verdict: Verdict,
  { ending }: Pick<Run, 'ending'>,
  { limits, exit, signal, terminal }: Case,
): string {
  if (verdict === 'out-of-memory') {
    return `The program needed more than its ${sizeInWords(limits.memoryBytes)} of memory. Look for something that grows without end.`;
  }
  switch (ending.kind) {
    case 'timed-out':
      if (ending.cpuUnknown) {
        return `The program had not finished after ${limits.wallMs / 1000} s, and was stopped. Look for a loop that never ends.`;
      }
      return ending.clock === 'cpu'
        ? `The program was still computing after ${limits.timeMs / 1000} s, and was stopped. Look for a loop that never ends.`
        : `The program had not finished after ${limits.wallMs / 1000} s, and was stopped. ${terminal ? 'Its screen never settled, or it was' : 'It was asleep, or'} waiting for something other than input.`;
    case 'too-much-output':
      return `The program ${ending.of ? 'kept the terminal drawing for too long' : `printed more than ${sizeInWords(limits.outputBytes)}`}, and was stopped. Look for a loop that never ends.`;
    case 'signalled':
      return `The program was ended by ${SIGNALS[ending.signal] ?? 'a signal'} (${ending.signal})${signal ? `, but should be ended by ${signal}` : ''}.`;
    case 'exited':
      if (signal) return `The program ended with exit status ${ending.status}, but should be ended by ${signal}.`;
      return exit === 0
        ? `The program ended with an error (exit status ${ending.status}).`
        : `The program ended with exit status ${ending.status}, but should end with ${exit}.`;
    default:
      return 'The program did not end as it should.';
  }
}

export function explainMoreInput(
  { input, inputIsBlock, script, terminal, page }: Case,
  prompt: string,
  rightSoFar: boolean,
): string {
  if (script || terminal) {
    return 'The program should have ended, but was still waiting after the last input. A case that stops here needs "end: waiting".';
  }
  const at = prompt.trim() === '' ? '' : ` at ${quote(prompt.trim())}`;
  if (page) return `The program waited for input${at}, and the page shows none there.`;
  const given = input.length === 0 ? 'this case types nothing' : `this case has only ${plural(input.length, 'input')}`;
  const lostEnter =
    ' If the input should end in a bare Enter, the fault is in the spec: YAML drops blank lines from the end of a "|" block. Write "|+", or a list that ends in "".';
  return `The program waited for more input${at}, but ${given}.${inputIsBlock && rightSoFar ? lostEnter : ''}`;
}

export function explainUnread(input: readonly string[], read: number): string {
  const onlyBlanks = input.slice(read).every((line) => line.trim() === '');
  if (onlyBlanks) {
    return `The program ended after reading ${read} of the ${plural(input.length, 'input')}. The rest are blank lines, each a bare Enter. If those are not meant, the fault is in the case's input.`;
  }
  return `The program ended after reading ${read} of the ${plural(input.length, 'input')}. It never asked for ${quote(input[read] ?? '')}.`;
}

/** The end of what a program printed after its last input and after it left the expected path: its error, as a rule. */
export function errorTail({ transcript, stderr, typed }: Run, mismatch: CaseMismatch | undefined): string | undefined {
  const from = Math.max(typed.at(-1)?.line ?? 0, mismatch?.in === 'transcript' ? mismatch.agreedLines : 0);
  const lines = stderr ? linesOf(stderr) : linesOf(transcript).slice(from);
  // A sanitizer says what happened first, and ends with a map of memory.
  const start = reportStart(lines);
  return (
    (start < 0 ? lines.slice(-LOG_LINES) : lines.slice(start, start + LOG_LINES))
      .map((line) => shorten(line, 200))
      .join('\n') || undefined
  );
}

export const IF_IT_VARIES =
  'If it draws random numbers or shows the time, fix its seed, or put a pattern such as {{number}} or {{any}} in that line of the expected text.';

export function doesNotRepeat(caseName: string): string {
  return `Run again, the program did not repeat itself in ${quote(caseName)}. ${IF_IT_VARIES}`;
}
