// `nim test --update`: writes what the program printed as what is expected of it.

import { diffArrays } from 'diff';
import { displayPath } from '../base/paths.ts';
import { linesOf } from '../base/transcript.ts';
import { UserError } from '../base/user-error.ts';
import { sizeInWords } from '../base/words.ts';
import { matches } from '../compare/compare.ts';
import { expectation } from '../compare/match.ts';
import type { Actual } from '../compare/prompts.ts';
import { revise } from '../compare/revise.ts';
import { judge } from '../judge/judge.ts';
import type { Program } from '../replay/program.ts';
import { runAndJudge } from '../replay/run-case.ts';
import type { Outcome } from '../results/types.ts';
import { editSpec, saveText } from '../spec/edit/save.ts';
import { MAX_TEXT_BYTES } from '../spec/reader.ts';
import { type Case, type Expected, expectedTextsOf, type Spec } from '../spec/types.ts';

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

interface Revision {
  testCase: Case;
  expected: Expected;
  text: string;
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
  for (const { expected, text } of revisions) if (!expected.keys) saveText(expected.file, text);
  if (inline.length > 0) saveInline(spec, inline);
  return { written: revisions.map(describe), refused };
}

/** The texts of a case that must change, or the reason that this run is not fit to record. */
async function revisionsOf(testCase: Case, program: Program): Promise<Revision[] | string> {
  const { outcome, run } = await runAndJudge(testCase, program);
  const bare =
    run && judge({ ...testCase, transcript: undefined, stderr: undefined, writes: {}, contains: undefined }, run);
  if (!run || bare?.verdict !== 'passed') return refusal(bare ?? outcome);

  const outputs: [Expected | undefined, Actual][] = [
    [testCase.transcript, { ...run, endsInPrompt: run.ending.kind === 'waiting' }],
    [testCase.stderr, { transcript: run.stderr ?? '', typed: [] }],
  ];
  for (const [name, expected] of Object.entries(testCase.writes)) {
    const text = run.written[name] ?? { problem: 'is not there' };
    if (typeof text !== 'string') return `The file ${name} ${text.problem}.`;
    outputs.push([expected, { transcript: text, typed: [] }]);
  }
  const revisions = outputs.flatMap(([expected, actual]) =>
    expected &&
    (expected.missing || outcome.verdict === 'error' || !matches(expectation(expected.text, testCase.compare), actual))
      ? [{ testCase, expected, text: revise(expected.text, actual, testCase.compare) }]
      : [],
  );
  if (revisions.some(({ text }) => Buffer.byteLength(text) > MAX_TEXT_BYTES)) {
    return `Its output is past the limit on a transcript, ${sizeInWords(MAX_TEXT_BYTES)}.`;
  }
  return revisions.length === 0 && outcome.mismatch?.in === 'contains'
    ? 'The values in "contains" are yours to choose.'
    : revisions;
}

function refusal({ verdict, message = '', ending }: Outcome): string {
  const fix =
    verdict === 'crashed' && ending?.kind === 'exited'
      ? ` If that is meant, give the case "exit: ${ending.status}", and 'expect: ""' if it has no transcript yet.`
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

function describe({ testCase, expected, text }: Revision): Update {
  const changes = diffArrays(linesOf(expected.text), linesOf(text), { maxEditLength: 500 }) ?? [];
  return {
    name: testCase.name,
    place: displayPath(expected.file),
    changes: changes.flatMap(({ added, removed, value }) =>
      added || removed ? value.map((line) => `${added ? '+' : '-'} ${line}`) : [],
    ),
    isNew: expected.missing === true,
  };
}
