// `nim test --update`: writes what the program printed as what is expected of it.

import { diffArrays } from 'diff';
import { displayPath } from '../base/disk/paths.ts';
import { linesOf } from '../base/text/transcript.ts';
import { readable } from '../base/text/verbatim.ts';
import { UserError } from '../base/user-error.ts';
import { verbatimOf } from '../compare/output.ts';
import type { Runner } from '../grade/set-aside.ts';
import { editSpec, saveText, saveVerbatim } from '../spec/edit/save.ts';
import { type Case, type Expected, expectedTextsOf, type Spec } from '../spec/types.ts';
import { type Revision, revisionsOf } from './revise-case.ts';

export type Updates = Awaited<ReturnType<typeof updateSpec>>;

/** `chosen` are the cases to run. The spec's others are left as they are, and so is all that they share. */
export async function updateSpec(spec: Spec, chosen: readonly Case[], { program, setAside }: Runner) {
  const refused: { name: string; reason: string }[] = [];
  const planned = await Promise.all(
    chosen.map((testCase) => (setAside.has(testCase.name) ? [] : revisionsOf(testCase, program))),
  );
  const wanted = planned.flatMap((plan, index) => {
    if (typeof plan === 'string') refused.push({ name: chosen[index]?.name ?? '', reason: plan });
    return typeof plan === 'string' ? [] : plan;
  });

  const byPlace = new Map<string, Revision>();
  for (const revision of wanted) {
    const place = placeOf(revision.expected);
    const agrees = (other: Case, its: Expected) =>
      wanted.some(({ testCase, expected, text }) => testCase === other && expected === its && text === revision.text);
    const rival = spec.cases.find((other) =>
      expectedTextsOf(other).some((each) => placeOf(each) === place && !agrees(other, each)),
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

/** `changes` are lines that begin with + or -. There are none if there were too many to list. */
function describe({ testCase, expected, text, isVerbatim }: Revision) {
  const shown = (verbatim: string) => linesOf(readable(verbatim).replace(/(?<=[^\n])$/, '⟨no newline⟩'));
  const before = isVerbatim ? shown(verbatimOf(expected)) : linesOf(expected.text);
  const after = isVerbatim ? shown(text) : linesOf(text);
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
