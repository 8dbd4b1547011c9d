// What sets the steps of a page apart: Markdown shows its input within its output, and cram has its own way to write output.

import { cutAt, linesOf, textOf } from '../base/text/transcript.ts';
import { cramLines, fittedTo } from '../compare/cram.ts';
import { withoutPatterns } from '../compare/pattern.ts';
import { typedIn } from '../compare/typed-in.ts';
import { type CaseRun, neverRan, observed } from '../judge/outcome.ts';
import type { Outcome } from '../results/types.ts';
import type { TerminalInput } from '../run/types.ts';
import type { Case } from '../spec/types.ts';

const [INTERRUPT, END_OF_INPUT] = ['^C', '^D'];
const SKIPS_CRAM = 80;
const SUCCESS = { kind: 'exited', status: 0 } as const;

/** How a step of a Markdown page is typed to. It serves one run. */
export function typingFromPage({ transcript, compare, page }: Case): Pick<TerminalInput, 'typist' | 'script'> {
  const lines = linesOf(transcript?.text ?? '').slice(0, page?.endsInputAt);
  const interrupts = lines.some((line) => line.includes(INTERRUPT));
  /** How many lines of the page, and of the run, lie behind the last input. */
  const past = { expected: 0, actual: 0 };
  let endsAtPrompt = false;
  const due = (text: string) => {
    const printed = text.split('\n').slice(past.actual).join('\n');
    return typedIn(lines.slice(past.expected), printed, compare);
  };
  return {
    typist: {
      showsSecrets: true,
      next(_, shown) {
        const text = shown();
        const found = due(text);
        if (!found || found.text.startsWith(END_OF_INPUT)) return undefined;
        past.expected += found.index + 1;
        past.actual = text.split('\n').length;
        endsAtPrompt = found.text === '' && past.expected === lines.length && page?.endsInputAt === undefined;
        return found.text;
      },
      stops: () => endsAtPrompt,
      ...(interrupts && { interrupts: (shown) => !shown || (due(shown())?.text.startsWith(INTERRUPT) ?? false) }),
    },
    script: interrupts ? [] : undefined,
  };
}

/** The run as its page would show it, or the outcome where it has ended a cram file. */
export function asOnPage(testCase: Case, run: CaseRun | Outcome): CaseRun | Outcome {
  const { page, transcript } = testCase;
  if ('verdict' in run) return run;
  const { ending } = run;
  // A bare prompt at the end was given Enter. The program has asked again, so the page only shows it waiting.
  const last = page && ending.kind === 'waiting' && !run.endOfInput ? run.typed.at(-1) : undefined;
  if (last) return { ...run, transcript: cutAt(run.transcript, last), typed: run.typed.slice(0, -1), ending: SUCCESS };
  if (!page || (ending.kind !== 'exited' && ending.kind !== 'signalled')) return run;
  if (page.kind === 'markdown') return asInMarkdown(testCase, run);
  if (run.endsShell && ending.status === SKIPS_CRAM) return neverRan('skipped', `It exited with status ${SKIPS_CRAM}.`);
  if (run.endsShell && !page.isLast) {
    return {
      ...observed(run),
      verdict: 'crashed',
      message: 'This command ended the shell, so the rest could not run.',
    };
  }
  const expected = linesOf(transcript?.text ?? '').map(withoutPatterns);
  const status = run.endsShell ? 0 : (ending.status ?? 1);
  const text = textOf(fittedTo(expected, cramLines(run.verbatim?.stdout ?? '', status)));
  return { ...run, transcript: text, verbatim: { stdout: text, stderr: '' }, ending: SUCCESS };
}

function asInMarkdown({ page, exit }: Case, run: CaseRun): CaseRun | Outcome {
  const { transcript, typed, endOfInput, played, ending } = run;
  // Otherwise a program that reads, where it used to print, would pass by the echo of what it should have printed.
  const isAllEcho = typed.length > 0 && transcript === textOf(typed.map(({ text }) => text));
  if (isAllEcho && endOfInput && page?.endsInputAt === undefined) {
    const message = 'The program printed nothing, and read all that the page shows. If that is meant, add the line ^D.';
    return { ...observed(run), verdict: 'wants-more-input', message };
  }
  const before = endOfInput?.column ? cutAt(transcript, endOfInput) : undefined;
  const isInterrupted = (played?.done ?? 0) > typed.length && ending.kind === 'signalled' && ending.signal === 'SIGINT';
  return {
    ...run,
    ...(before && { transcript: before + END_OF_INPUT + transcript.slice(before.length) }),
    ...(isInterrupted && exit === 'any' && { ending: SUCCESS }),
  };
}
