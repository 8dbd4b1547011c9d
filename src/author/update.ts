// `nim test --update`: writes what the program printed as what is expected of it.

import { diffArrays } from 'diff';
import { displayPath } from '../base/disk/paths.ts';
import { linesOf } from '../base/text/transcript.ts';
import { fromVerbatim, hasStrayBytes, isBinary, isText, isUtf8Text, readable } from '../base/text/verbatim.ts';
import { sizeInWords } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { matches } from '../compare/compare.ts';
import { expectation } from '../compare/match.ts';
import { asText, BYTE_FOR_BYTE, type CompareOptions } from '../compare/options.ts';
import { type Content, ExpectedOutput, fileContent, verbatimOf } from '../compare/output.ts';
import type { Actual } from '../compare/prompts.ts';
import { revise } from '../compare/revise.ts';
import { learnWords, NO_WORDS, type Words } from '../compare/words.ts';
import { judge } from '../judge/judge.ts';
import { streamsOf } from '../judge/matcher.ts';
import { filledIn, namesFilledIn, wordsAfter } from '../judge/names.ts';
import type { CaseRun, Judged } from '../judge/outcome.ts';
import { bare } from '../judge/parts.ts';
import { runDialogue } from '../replay/kinds/dialogue.ts';
import { inOneFolder, stepsToRun } from '../replay/kinds/steps.ts';
import type { Program } from '../replay/program.ts';
import { runAndJudge } from '../replay/run-case.ts';
import { whatWentWrong } from '../results/explain.ts';
import type { Outcome } from '../results/types.ts';
import { MAX_TEXT_BYTES } from '../spec/case-files.ts';
import { editSpec, saveText, saveVerbatim } from '../spec/edit/save.ts';
import {
  type Case,
  type Expected,
  expectedTextsOf,
  type Spec,
  type StepsCase,
  screensOf,
  withExpected,
} from '../spec/types.ts';
import { movesOverScreen, NOT_LINE_BASED, needsScreen } from './full-screen.ts';
import { reviseCalls } from './revise-calls.ts';

export interface Update {
  name: string;
  /** The file that was written. */
  place: string;
  /** Lines that begin with + or -. Empty if there were too many to list. */
  changes: string[];
  isNew: boolean;
}

export interface Updates {
  written: Update[];
  refused: { name: string; reason: string }[];
}

type Watched = Judged & { isFullScreen: boolean };

interface Revision {
  testCase: Case;
  expected: Expected;
  text: string;
  /** The text is verbatim, and is saved byte for byte, whatever the old file's encoding and line ends. */
  isVerbatim?: boolean;
}

/** `chosen` are the cases to run. The spec's others are left as they are, and so is all that they share. */
export async function updateSpec(spec: Spec, chosen: readonly Case[], program: Program): Promise<Updates> {
  const refused: Updates['refused'] = [];
  const planned = await Promise.all(chosen.map((testCase) => revisionsOf(testCase, program)));
  const wanted = planned.flatMap((plan, index) => {
    if (typeof plan === 'string') refused.push({ name: chosen[index]?.name ?? '', reason: plan });
    return typeof plan === 'string' ? [] : plan;
  });

  const byPlace = new Map<string, Revision>();
  for (const revision of wanted) {
    const place = placeOf(revision.expected);
    const rival = spec.cases.find((other) =>
      expectedTextsOf(other).some(
        (each) =>
          placeOf(each) === place &&
          !wanted.some(
            ({ testCase, expected, text }) => testCase === other && expected === each && text === revision.text,
          ),
      ),
    );
    if (rival) {
      refused.push({
        name: revision.testCase.name,
        reason: `It shares its expected text (${place.split(' ')[0]}) with "${rival.name}", which needs another. Give each its own.`,
      });
    } else {
      byPlace.set(place, revision);
    }
  }
  const revisions = [...byPlace.values()];
  const inline = revisions.filter(({ expected }) => expected.keys);
  for (const { expected, text, isVerbatim } of revisions) {
    if (!expected.keys) (isVerbatim ? saveVerbatim : saveText)(expected.file, text);
  }
  if (inline.length > 0) saveInline(spec, inline);
  return { written: revisions.map(describe), refused };
}

/** The texts of a case that must change, or the reason that this run is not fit to record. */
async function revisionsOf(testCase: Case, program: Program): Promise<Revision[] | string> {
  if (testCase.kind === 'steps') return inOneFolder(program, false, (inFolder) => stepRevisions(testCase, inFolder));
  return revisionsAfter(testCase, await runWatched(testCase, program, runAndJudge), NO_WORDS);
}

/** A step cannot be run again in the same folder, so each is run patiently from the start. */
async function stepRevisions(testCase: StepsCase, program: Program): Promise<Revision[] | string> {
  const revisions: Revision[] = [];
  let words = NO_WORDS;
  for (const [index, step] of stepsToRun(testCase).entries()) {
    const watched = await runWatched(namesFilledIn(step, words), program, (...call) => runDialogue(...call, true));
    const own = revisionsAfter(step, watched, words);
    if (typeof own === 'string') return `Step ${index + 1}: ${own}`;
    revisions.push(...own.map((revision) => ({ ...revision, testCase })));
    const revised = (expected: Expected) => ({
      ...expected,
      text: own.find((each) => each.expected === expected)?.text ?? expected.text,
    });
    if (watched.run) words = wordsAfter(withExpected(step, revised), watched.run, words);
  }
  return revisions;
}

function revisionsAfter(testCase: Case, { outcome, run, isFullScreen }: Watched, known: Words): Revision[] | string {
  const isStale = testCase.transcript?.missing || outcome.mismatch?.in === 'transcript';
  if (isFullScreen && isStale) return NOT_LINE_BASED;
  if (!run) return refusal(outcome);
  if (testCase.kind === 'tests') {
    return outcome.verdict === 'passed' ? [] : `Unit tests are yours to change. ${whatWentWrong(outcome)}`;
  }
  if (testCase.kind === 'calls') {
    const text = reviseCalls(testCase, run);
    if (typeof text !== 'string') return text.refusal;
    const { transcript: expected } = testCase;
    const files = outputRevisions({ ...testCase, transcript: undefined }, run, outcome, known);
    if (typeof files === 'string') return files;
    const calls = expected && text !== expected.text ? [{ expected, text }] : [];
    return [...calls, ...files].map((revision) => ({ ...revision, testCase }));
  }
  const ending = judge(bare(testCase), run);
  return ending.verdict === 'passed' ? outputRevisions(testCase, run, outcome, known) : refusal(ending);
}

function outputRevisions(testCase: Case, run: CaseRun, outcome: Outcome, known: Words): Revision[] | string {
  const revisions: Revision[] = [];
  const options = asText(testCase.compare);
  let words = known;
  /** `renew` is called only for a text that no longer fits. */
  const keep = (
    expected: Expected,
    actual: Actual,
    fits: (filled: Expected) => boolean,
    renew: () => Pick<Revision, 'text' | 'isVerbatim'>,
  ) => {
    const isDue = expected.missing || outcome.verdict === 'error' || !fits(filledIn(expected, words, testCase));
    const revision = isDue ? { testCase, expected, ...renew() } : undefined;
    if (revision) revisions.push(revision);
    words = learnWords((revision ?? expected).text, actual, options, words);
  };
  const shown = screensOf(testCase).map((screen, index): [Expected, Actual] => [
    screen,
    { transcript: run.played?.screens[index] ?? '', typed: [] },
  ]);
  const { stdout, stderr } = streamsOf(run);
  const outputs: [Expected | undefined, Content, isStream: boolean][] = [[testCase.stderr, stderr, true]];
  if (testCase.io === 'pipe') outputs.unshift([testCase.transcript, stdout, true]);
  else if (testCase.transcript) {
    shown.push([testCase.transcript, { ...run, endsInPrompt: run.ending.kind === 'waiting' }]);
  }
  for (const [name, expected] of Object.entries(testCase.writes)) {
    const left = run.written[name] ?? { problem: 'is not there' };
    if (typeof left !== 'string') return `The file ${name} ${left.problem}.`;
    outputs.push([expected, fileContent(left), false]);
  }
  for (const [expected, actual] of shown) {
    const fits = ({ text }: Expected) => matches(expectation(text, options), actual);
    keep(expected, actual, fits, () => ({ text: revise(expected.text, actual, options, words) }));
  }
  for (const [expected, actual, isStream] of outputs) {
    if (!expected) continue;
    const fits = (filled: Expected) => !new ExpectedOutput(filled, testCase.compare).mismatch(actual);
    keep(expected, { transcript: actual.text, typed: [] }, fits, () =>
      reviseOutput(expected, actual, testCase.compare, isStream, words),
    );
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
async function runWatched(
  testCase: Case,
  program: Program,
  start: (testCase: Case, program: Program) => Promise<Judged>,
): Promise<Watched> {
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
  return {
    ...judged,
    isFullScreen:
      testCase.kind === 'dialogue' &&
      testCase.io === 'terminal' &&
      !testCase.terminal &&
      run !== undefined &&
      (movesOverScreen(output) || needsScreen(run)),
  };
}

/** What a pipe or a written file is to be held to from now on. */
function reviseOutput(
  expected: Expected,
  actual: Content,
  options: CompareOptions,
  isStream: boolean,
  known: Words,
): Pick<Revision, 'text' | 'isVerbatim'> {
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
  return {
    text: revise(withPatterns.text, { transcript: actual.text, typed: [] }, options, known),
    isVerbatim: !isText(old),
  };
}

function refusal({ verdict, message = '', ending }: Outcome): string {
  let meant: string | undefined;
  if (ending?.kind === 'exited') meant = `exit: ${ending.status}`;
  if (ending?.kind === 'signalled' && ending.signal === 'SIGINT') meant = `signal: ${ending.signal}`;
  const fix =
    verdict === 'crashed' && meant
      ? ` If that is meant, give the case "${meant}", and 'expect: ""' if it has no transcript yet.`
      : '';
  return `A run with the verdict ${verdict} is not recorded. ${message}`.trim() + fix;
}

function saveInline(spec: Spec, revisions: Revision[]): void {
  const textsOf = ({ cases }: Spec, revised: Revision[]) =>
    JSON.stringify(
      cases.map((each) =>
        expectedTextsOf(each).map((expected) =>
          expected.keys ? (revised.find((one) => placeOf(one.expected) === placeOf(expected)) ?? expected).text : null,
        ),
      ),
    );
  const saved = editSpec(
    spec.file,
    (editor, style) => revisions.map(({ expected, text }) => editor.setText(expected.keys ?? [], text, style)),
    (edited) => textsOf(edited, []) === textsOf(spec, revisions),
  );
  if (!saved) {
    throw new UserError(
      `Cannot update the text inside ${spec.label} without changing other cases, which share it by an alias. Give each its own, or a "transcript" file.`,
    );
  }
}

function placeOf({ file, keys = [] }: Expected): string {
  return `${displayPath(file)} ${keys.join('.')}`;
}

function describe({ testCase, expected, text, isVerbatim }: Revision): Update {
  const shown = (verbatim: string) => linesOf(readable(verbatim).replace(/(?<=[^\n])$/, '⟨no newline⟩'));
  const [before, after] = isVerbatim
    ? [shown(verbatimOf(expected)), shown(text)]
    : [linesOf(expected.text), linesOf(text)];
  const changes = diffArrays(before, after, { maxEditLength: 500 }) ?? [];
  return {
    name: testCase.name,
    place: displayPath(expected.file),
    changes: changes.flatMap(({ added, removed, value }) =>
      added || removed ? value.map((line) => `${added ? '+' : '-'} ${line}`) : [],
    ),
    isNew: expected.missing === true,
  };
}
