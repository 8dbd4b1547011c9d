// Runs one case, and works out which of its expected texts and exit statuses must change, and to what. Nothing is written.
import { linesOf, squash } from '../base/text/transcript.ts';
import { fromVerbatim, hasStrayBytes, isBinary, isText, isUtf8Text } from '../base/text/verbatim.ts';
import { quote } from '../base/text/visible.ts';
import { sizeInWords } from '../base/text/words.ts';
import { matches } from '../compare/compare.ts';
import { expectation } from '../compare/match.ts';
import { asText, BYTE_FOR_BYTE, type CompareOptions, onTerminal } from '../compare/options.ts';
import { type Content, ExpectedOutput, verbatimOf } from '../compare/output.ts';
import type { Actual } from '../compare/prompts.ts';
import { revise } from '../compare/revise.ts';
import { showsShortenedArray } from '../compare/shortened.ts';
import { learnWords, NO_WORDS, type Words } from '../compare/words.ts';
import { judge, judgeClosest } from '../judge/judge.ts';
import { filledIn, namesFilledIn, wordsAfter } from '../judge/names.ts';
import type { CaseRun, Judged } from '../judge/outcome.ts';
import { counterpartsOf, outputOf } from '../judge/output.ts';
import { expectingNothing } from '../judge/parts.ts';
import { runDialogue } from '../replay/kinds/dialogue.ts';
import { inOneShell, stepsToRun } from '../replay/kinds/steps.ts';
import type { Program } from '../replay/program.ts';
import { runAndJudge } from '../replay/run-case.ts';
import { expectsShortened, printingWhole } from '../replay/whole-arrays.ts';
import { whatWentWrong } from '../results/explain.ts';
import type { Outcome } from '../results/types.ts';
import { MAX_TEXT_BYTES } from '../spec/case-files.ts';
import { type Case, doctestFileOf, type Expected, type StepsCase, variantsOf, withExpected } from '../spec/types.ts';
import { movesOverScreen, NOT_LINE_BASED, needsScreen } from './full-screen.ts';
import { reviseCalls } from './revise-calls.ts';

type Watched = Judged & { isFullScreen: boolean };
type Renewed = Pick<TextRevision, 'text' | 'isVerbatim'>;

export type Revision = TextRevision | StatusRevision;

interface About {
  testCase: Case;
  /** Its index in the case's `steps`. */
  step?: number;
}

export interface StatusRevision extends About {
  kind: 'status';
  exit: number;
  /** The run's last words. */
  log?: string | undefined;
}

interface Allowed {
  /** A person is asked, so a changed exit status or a silent program is no reason to refuse. */
  withStatus: boolean;
}

export interface TextRevision extends About {
  kind: 'text';
  expected: Expected;
  text: string;
  /** The text is verbatim, and is saved byte for byte, whatever the old file's encoding and line ends. */
  isVerbatim?: boolean;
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
  // A page lets a command fail for the complaint that it shows, and not for a new one.
  if (testCase.page && testCase.exit === 'any' && run && outcome.mismatch) {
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

function outputRevisions(testCase: Case, run: CaseRun, outcome: Outcome, known: Words): TextRevision[] | string {
  const revisions: TextRevision[] = [];
  const options = asText(testCase.compare);
  let words = known;
  for (const counterpart of counterpartsOf(testCase, outputOf(run))) {
    const { expected } = counterpart;
    const isNew = expected.missing || (outcome.verdict === 'error' && !outcome.judgeLog);
    const filled = () => filledIn(expected, words, testCase);
    let renewed: Renewed | undefined;
    let actual: Actual;
    if ('shown' in counterpart) {
      actual = counterpart.shown;
      const isDue = isNew || !matches(expectation(filled().text, onTerminal(options)), actual);
      if (isDue) renewed = { text: revise(expected.text, actual, options, words) };
    } else {
      const { sent, file } = counterpart;
      if ('problem' in sent) return `The file ${file} ${sent.problem}.`;
      actual = { transcript: sent.text, typed: [] };
      const isDue = isNew || new ExpectedOutput(filled(), testCase.compare).mismatch(sent);
      if (isDue) renewed = reviseOutput(expected, sent, testCase.compare, file === undefined, words);
    }
    if (renewed) revisions.push({ kind: 'text', testCase, expected, ...renewed });
    words = learnWords((renewed ?? expected).text, actual, options, words);
  }
  const inline = revisions.find(({ expected, text }) => expected.keys && hasStrayBytes(text));
  if (inline) {
    const fix = inline.expected === testCase.transcript ? 'Give the case "transcript: PATH"' : 'Write "{ file: PATH }"';
    return `Its output is not UTF-8 text, so it cannot stand inside the spec. ${fix} in place of the text at line ${inline.expected.firstLine}.`;
  }
  if (revisions.some(({ text }) => fromVerbatim(text).length > MAX_TEXT_BYTES)) {
    return `Its output is past the limit on a transcript, ${sizeInWords(MAX_TEXT_BYTES)}.`;
  }
  return revisions.length === 0 && outcome.mismatch?.in === 'contains'
    ? 'The values in "contains" and "lacks" are yours to choose.'
    : revisions;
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

/** What a pipe or a written file is to be held to from now on. */
function reviseOutput(
  expected: Expected,
  actual: Content,
  options: CompareOptions,
  isStream: boolean,
  known: Words,
): Renewed {
  const [old, printed] = [verbatimOf(expected), verbatimOf(actual)];
  const withPatterns = isBinary(old) ? { text: '' } : expected;
  // A stray control character or accent in what is printed for a person must not make every byte count.
  const isForPerson =
    isStream && isText(old) && (isText(printed) || isUtf8Text(printed.replace(/[\0-\x08\x0e-\x1f]/g, '')));
  if (options.bytes === 'exact' || !(isForPerson || isUtf8Text(printed))) {
    const text = isBinary(printed)
      ? printed
      : revise(verbatimOf(withPatterns), { transcript: printed, typed: [] }, BYTE_FOR_BYTE, known);
    return { text, isVerbatim: true };
  }
  const text = revise(withPatterns.text, { transcript: actual.text, typed: [] }, options, known);
  return { text, isVerbatim: !isText(old) };
}

function refusal({ verdict, message = '', ending, log = '' }: Outcome, testCase: Case): string {
  const { page } = testCase;
  const isStep = testCase.kind === 'dialogue' && testCase.leftLater !== undefined;
  let meant: string | undefined;
  if (ending?.kind === 'exited') meant = `exit: ${ending.status}`;
  if (ending?.kind === 'signalled' && ending.signal === 'SIGINT') meant = `signal: ${ending.signal}`;
  const how = page
    ? `end its output with the line [${Object(ending).status}]`
    : `give the ${isStep ? 'step' : 'case'} "${meant}", and 'expect: ""' if it has no transcript yet`;
  const orAsked = ending?.kind === 'exited' ? ' Or accept it with --interactive.' : '';
  const fix = verdict === 'crashed' && meant ? ` If that is meant, ${how}.${orAsked}` : '';
  // The report that follows may stop at an earlier step or screen, and never show this.
  const lastLine = linesOf(log).findLast((line) => line.trim() !== '');
  const said = lastLine === undefined ? '' : ` Its last line was ${quote(lastLine.trim())}.`;
  return `A run with the verdict ${verdict} is not recorded. ${message}`.trim() + said + fix;
}
