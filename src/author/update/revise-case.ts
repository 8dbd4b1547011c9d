// Runs one case, and works out which of its expected texts and exit statuses must change, and to what. Nothing is written.

import { linesOf, squash } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { showsShortenedArray } from '../../compare/shortened.ts';
import { NO_WORDS, type Words } from '../../compare/words.ts';
import { judge, judgeClosest } from '../../judge/judge.ts';
import { namesFilledIn, wordsAfter } from '../../judge/names.ts';
import type { CaseRun, Judged } from '../../judge/outcome.ts';
import { expectingNothing } from '../../judge/parts.ts';
import { runDialogue } from '../../replay/kinds/dialogue.ts';
import { inOneShell, stepsToRun } from '../../replay/kinds/steps.ts';
import { pageRulesOf } from '../../replay/pages.ts';
import type { Program } from '../../replay/program.ts';
import { runAndJudge } from '../../replay/run-case.ts';
import { expectsShortened, printingWhole } from '../../replay/whole-arrays.ts';
import { whatWentWrong } from '../../results/explain.ts';
import type { Outcome } from '../../results/types.ts';
import { type Case, doctestFileOf, type Expected, type StepsCase, variantsOf, withExpected } from '../../spec/types.ts';
import { movesOverScreen, NOT_LINE_BASED, needsScreen } from '../full-screen.ts';
import { reviseCalls } from './revise-calls.ts';
import { outputRevisions } from './revise-output.ts';
import type { Revision, TextRevision } from './revision.ts';

type Watched = Judged & { isFullScreen: boolean };

interface Allowed {
  /** A person is asked, so a changed exit status or a silent program is no reason to refuse. */
  withStatus: boolean;
}

/** What must change in a case, or the reason that this run is not fit to record. */
export async function revisionsOf(testCase: Case, program: Program, allowed: Allowed): Promise<Revision[] | string> {
  const revisions = await revisionsFrom(testCase, program, allowed);
  const isShortened =
    typeof revisions !== 'string' && revisions.some((each) => each.kind === 'text' && showsShortenedArray(each.text));
  if (!isShortened && !expectsShortened(testCase)) return revisions;
  const whole = await revisionsFrom(printingWhole(testCase), program, allowed);
  return typeof whole === 'string' ? whole : whole.map((revision) => ({ ...revision, testCase }));
}

async function revisionsFrom(testCase: Case, program: Program, allowed: Allowed): Promise<Revision[] | string> {
  if (testCase.kind === 'steps')
    return inOneShell(testCase, program, false, (inFolder) => stepRevisions(testCase, inFolder, allowed));
  return revisionsAfter(testCase, await runWatched(testCase, program), NO_WORDS, allowed);
}

/** A step cannot be run again in the same folder, so each is run patiently from the start. */
async function stepRevisions(testCase: StepsCase, program: Program, allowed: Allowed): Promise<Revision[] | string> {
  const revisions: Revision[] = [];
  let words = NO_WORDS;
  for (const [index, step] of stepsToRun(testCase).entries()) {
    const watched = await runWatched(namesFilledIn(step, words), program, (...call) => runDialogue(...call, true));
    if (watched.outcome.verdict === 'skipped') return [];
    const own = revisionsAfter(step, watched, words, allowed);
    if (typeof own === 'string') return `${step.page ? `Line ${step.line}` : `Step ${index + 1}`}: ${own}`;
    revisions.push(...own.map((revision) => ({ ...revision, testCase, step: index })));
    const revised = (expected: Expected) => ({
      ...expected,
      text:
        own.filter((each) => each.kind === 'text').find((each) => each.expected === expected)?.text ?? expected.text,
    });
    const { run } = watched;
    if (run) words = wordsAfter(judgeClosest(withExpected(step, revised), run).variant, run, words);
  }
  return revisions;
}

/** A signal, a limit or a wait for more input is never a status to expect. */
function revisionsAfter(testCase: Case, watched: Watched, known: Words, allowed: Allowed): Revision[] | string {
  const { outcome, run } = watched;
  const { withStatus } = allowed;
  if (pageRulesOf(testCase)?.infersExit && testCase.exit === 'any' && run && outcome.mismatch) {
    const strict = { ...testCase, exit: 0 };
    return revisionsAfter(strict, { ...watched, outcome: judge(strict, run) }, known, allowed);
  }
  const isErased = testCase.kind === 'dialogue' && !testCase.leftLater && testCase.transcript?.text.trim();
  if (
    isErased &&
    !withStatus &&
    run &&
    outcome.verdict === 'wrong-output' &&
    outcome.mismatch?.in === 'transcript' &&
    !printsAnything(run)
  ) {
    return 'The program printed nothing, so that would erase the expected text. If the inputs are calls of a function, write them as "calls". If the silence is meant, use --interactive.';
  }
  const mayChange =
    withStatus && testCase.kind === 'dialogue' && testCase.end === 'exit' && !testCase.signal && !testCase.judge;
  if (!mayChange || outcome.verdict !== 'crashed' || run?.ending.kind !== 'exited')
    return textRevisions(testCase, watched, known);
  const exit = run.ending.status;
  const changed = { ...testCase, exit };
  const texts = textRevisions(changed, { ...watched, outcome: judge(changed, run) }, known);
  if (typeof texts === 'string') return texts;
  return [...texts.map((each) => ({ ...each, testCase })), { kind: 'status', testCase, exit, log: outcome.log }];
}

function printsAnything({ transcript, typed }: CaseRun): boolean {
  return squash(transcript) !== squash(typed.map(({ text }) => text).join(''));
}

function textRevisions(testCase: Case, { outcome, run, isFullScreen }: Watched, known: Words): TextRevision[] | string {
  if (outcome.verdict === 'skipped') return [];
  const isStale = testCase.transcript?.missing || outcome.mismatch?.in === 'transcript';
  if (isFullScreen && isStale) return NOT_LINE_BASED;
  if (!run) return refusal(outcome, testCase);
  if (testCase.kind === 'tests' || doctestFileOf(testCase)) {
    const what = testCase.kind === 'tests' ? 'Unit tests' : 'Doctests';
    return outcome.verdict === 'passed' ? [] : `${what} are yours to change. ${whatWentWrong(outcome)}`;
  }
  if (testCase.kind === 'calls') {
    const text = reviseCalls(testCase, run);
    if (typeof text !== 'string') return text.refusal;
    const { transcript: expected } = testCase;
    const files = outputRevisions(testCase, run, outcome, known);
    if (typeof files === 'string') return files;
    const calls = expected && text !== expected.text ? [{ kind: 'text' as const, expected, text }] : [];
    return [...calls, ...files].map((revision) => ({ ...revision, testCase }));
  }
  const ending = judge(expectingNothing(testCase), run);
  if (ending.verdict !== 'passed') return refusal(ending, testCase);
  const isForJudge = outcome.judgeLog !== undefined || outcome.mismatch?.in === 'judge';
  if (isForJudge && !testCase.transcript?.missing) {
    return `Its judge decides what is right, so nothing is recorded. ${whatWentWrong(outcome)}`;
  }
  if (!testCase.alternatives) return outputRevisions(testCase, run, outcome, known);
  // To replace one right output would lose it, and leave the others as stale as it was.
  const unrecorded = variantsOf(testCase).find(({ transcript }) => transcript?.missing);
  if (!unrecorded && outcome.mismatch?.anyOf) {
    return 'Its output is none of those in "any-of". To add it, list a { file: PATH } that is not there yet, and update again.';
  }
  const revisions = outputRevisions(unrecorded ?? judgeClosest(testCase, run).variant, run, outcome, known);
  return typeof revisions === 'string' ? revisions : revisions.map((revision) => ({ ...revision, testCase }));
}

/** The run goes on past a screen that differs, as that is what is to be recorded. */
async function runWatched(testCase: Case, program: Program, start = runAndJudge): Promise<Watched> {
  let output = '';
  const watch = (more: string) => {
    output += more;
  };
  const judged = await start(testCase, (each, input, harness) => {
    if (input.io === 'pipe') return program(each, input, harness);
    const script = input.script?.map((action) => ('fits' in action ? { ...action, isFatal: () => false } : action));
    return program(each, { ...input, script, typist: { ...input.typist, watch } }, harness);
  });
  const { run } = judged;
  const expectsLines = testCase.kind === 'dialogue' && testCase.io === 'terminal' && !testCase.terminal;
  const isFullScreen = expectsLines && run !== undefined && (movesOverScreen(output) || needsScreen(run));
  return { ...judged, isFullScreen };
}

function refusal({ verdict, message = '', ending, log = '' }: Outcome, testCase: Case): string {
  const how = verdict === 'crashed' && howToExpect(ending, testCase);
  const orAsked = ending?.kind === 'exited' ? ' Or accept it with --interactive.' : '';
  const fix = how ? ` ${how}${orAsked}` : '';
  // The report that follows may stop at an earlier step or screen, and never show this.
  const lastLine = linesOf(log).findLast((line) => line.trim() !== '');
  const said = lastLine === undefined ? '' : ` Its last line was ${quote(lastLine.trim())}.`;
  return `A run with the verdict ${verdict} is not recorded. ${message}`.trim() + said + fix;
}

function howToExpect(ending: Outcome['ending'], testCase: Case): string | undefined {
  if (ending?.kind !== 'exited' && !(ending?.kind === 'signalled' && ending.signal === 'SIGINT')) return undefined;
  const page = pageRulesOf(testCase);
  if (page) return ending.status ? page.fixFor?.(ending.status) : undefined;
  const meant = ending.kind === 'exited' ? `exit: ${ending.status}` : `signal: ${ending.signal}`;
  const isStep = testCase.kind === 'dialogue' && testCase.leftLater !== undefined;
  return `If that is meant, give the ${isStep ? 'step' : 'case'} "${meant}", and 'expect: ""' if it has no transcript yet.`;
}
