// What sets the steps of a page apart: Markdown shows its input within its output, and cram has its own way to write output.

import { displayPath } from '../base/disk/paths.ts';
import { cutAt, linesOf, type Place, textOf } from '../base/text/transcript.ts';
import { cramLines, fittedTo } from '../compare/cram.ts';
import { withoutPatterns } from '../compare/pattern.ts';
import { typedIn } from '../compare/typed-in.ts';
import { type CaseRun, neverRan, observed } from '../judge/outcome.ts';
import type { CaseOutcome, Outcome } from '../results/types.ts';
import type { RunRequest, TerminalInput } from '../run/types.ts';
import type { Case, PageKind } from '../spec/types.ts';

const [INTERRUPT, END_OF_INPUT] = ['^C', '^D'];
const SKIPS_CRAM = 80;
/** A shell's exit status for a program that is not there. */
export const NOT_FOUND = 127;
const SUCCESS = { kind: 'exited', status: 0 } as const;

interface PageRules {
  /** How a step is typed to. It serves one run. */
  typing?(step: Case): Pick<TerminalInput, 'typist' | 'script'>;
  /** What a step's shell must be told. */
  request(step: Case): Pick<RunRequest, 'keepsTools' | 'findsOwnPrograms' | 'asScript'>;
  /** The run as the page would show it. */
  asShown(step: Case, run: CaseRun): CaseRun | Outcome;
  /** Its commands find nothing beside the file, except by an absolute path. */
  isApart: boolean;
  /** The steps after a difference are run too, as they may clear up, or say that the file is to be skipped. */
  goesOn: boolean;
  /** A step's `exit: any` is only read from the complaint that it shows, and so does not hold for other output. */
  infersExit: boolean;
  /** For a step that ended with a status that was not expected. */
  fixFor?(status: number): string;
}

const PAGES: Record<PageKind, PageRules> = {
  markdown: {
    typing: typingFromMarkdown,
    request: () => ({ keepsTools: true, findsOwnPrograms: true }),
    asShown: asInMarkdown,
    isApart: false,
    goesOn: false,
    infersExit: true,
    fixFor: (status) =>
      status === NOT_FOUND
        ? 'If your program is beside the page, make it executable. If it is in another folder, such as src, write this above the block: <!-- before: PATH="$NIM_SPEC_DIR/src:$PATH" -->'
        : `If that is meant, end its output with the line [${status}].`,
  },
  cram: {
    request: ({ page }) => ({ keepsTools: true, asScript: { linesBefore: page?.linesBefore ?? 0 } }),
    asShown: asInCram,
    isApart: true,
    goesOn: true,
    infersExit: false,
  },
};

/** Undefined for a case of a YAML spec. */
export function pageRulesOf({ page }: Case): PageRules | undefined {
  return page && PAGES[page.kind];
}

/** The outcome of a step that failed, at its line of the page. */
export function placedOnPage(step: Case, file: string, outcome: Outcome): Omit<CaseOutcome, 'name'> {
  const { verdict, mismatch, message, ending } = outcome;
  const status = verdict === 'crashed' && ending && 'status' in ending && ending.status;
  // A hidden command has no output below it.
  const fix = status && step.transcript && pageRulesOf(step)?.fixFor?.(status);
  const line = (mismatch && step.transcript?.lines?.[mismatch.expectedLine - 1]) ?? step.line;
  return {
    ...outcome,
    ...(fix && { message: `${message} ${fix}` }),
    // A page has no options with which to forgive layout.
    mismatch: mismatch && { ...mismatch, passesWith: undefined },
    expectedAt: { file: displayPath(file), line },
  };
}

function typingFromMarkdown({ transcript, compare, page }: Case): Pick<TerminalInput, 'typist' | 'script'> {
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

/** The outcome is of a command that has ended the file. */
function asInCram({ page, transcript }: Case, run: CaseRun): CaseRun | Outcome {
  const { ending, endsShell } = run;
  if (ending.kind !== 'exited' && ending.kind !== 'signalled') return run;
  if (endsShell && ending.status === SKIPS_CRAM) return neverRan('skipped', `It exited with status ${SKIPS_CRAM}.`);
  if (endsShell && !page?.isLast) {
    return {
      ...observed(run),
      verdict: 'crashed',
      message: 'This command ended the shell, so the rest could not run.',
    };
  }
  const expected = linesOf(transcript?.text ?? '').map(withoutPatterns);
  const status = endsShell ? 0 : (ending.status ?? 1);
  const text = textOf(fittedTo(expected, cramLines(run.verbatim?.stdout ?? '', status)));
  return { ...run, transcript: text, verbatim: { stdout: text, stderr: '' }, ending: SUCCESS };
}

function asInMarkdown({ page, exit }: Case, run: CaseRun): CaseRun | Outcome {
  const { transcript, typed, endOfInput, played, ending } = run;
  // A bare prompt at the end was given Enter. The program has asked again, so the page only shows it waiting.
  const last = ending.kind === 'waiting' && !endOfInput ? typed.at(-1) : undefined;
  if (last) return { ...run, transcript: cutAt(transcript, last), typed: typed.slice(0, -1), ending: SUCCESS };
  if (ending.kind !== 'exited' && ending.kind !== 'signalled') return run;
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
    ...(played?.lastKeyAt &&
      !transcript.includes(INTERRUPT) && { transcript: withInterrupt(transcript, played.lastKeyAt) }),
    ...(isInterrupted && exit === 'any' && { ending: SUCCESS }),
  };
}

/** The program hid the echo of Ctrl-C, or drew over it. The page must still say where it is pressed. */
function withInterrupt(transcript: string, place: Place): string {
  const before = cutAt(transcript, place);
  const rest = transcript.slice(before.length);
  return `${before}${INTERRUPT}${rest.startsWith('\n') ? '' : '\n'}${rest}`;
}
