// The one place where accepted revisions are written back.

import { readText } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { UserError } from '../../base/user-error.ts';
import { editSpec, saveText, saveVerbatim } from '../../spec/edit/save.ts';
import { MAX_SPEC_BYTES } from '../../spec/load.ts';
import { editPage } from '../../spec/pages/edit.ts';
import { pageKindOf } from '../../spec/pages/page.ts';
import { type Expected, expectedTextsOf, type PageKind, runsOf, type Spec } from '../../spec/types.ts';
import type { Revision, StatusRevision, TextRevision } from './revision.ts';

/** No two of them may be for one place. */
export function saveRevisions(spec: Spec, revisions: readonly Revision[]): void {
  const statuses = revisions.filter((each) => each.kind === 'status');
  const texts = revisions.filter((each) => each.kind === 'text');
  const page = pageKindOf(spec.file);
  if (page) {
    if (revisions.length > 0) saveInPage(spec, page, texts, statuses);
    return;
  }
  const inline = texts.filter(({ expected }) => expected.keys);
  if (inline.length > 0 || statuses.length > 0) saveInYaml(spec, inline, statuses);
  for (const { expected, text, isVerbatim } of texts) {
    if (!expected.keys) (isVerbatim ? saveVerbatim : saveText)(expected.file, text);
  }
}

export function placeOf({ file, keys = [] }: Expected): string {
  return `${displayPath(file)} ${keys.join('.')}`;
}

function saveInPage({ file }: Spec, kind: PageKind, texts: TextRevision[], statuses: StatusRevision[]): void {
  const ofStatuses = statuses.flatMap(({ testCase, step = 0, exit }) => {
    const expected = runsOf(testCase)[step]?.transcript;
    return expected ? { expected, status: exit } : [];
  });
  saveText(file, editPage(readText(file, MAX_SPEC_BYTES), kind, [...texts, ...ofStatuses]));
}

function saveInYaml(spec: Spec, texts: TextRevision[], statuses: StatusRevision[]): void {
  const textsOf = ({ cases }: Spec, revised: TextRevision[]) =>
    cases.map((each) =>
      expectedTextsOf(each).map((expected) =>
        expected.keys ? (revised.find((one) => placeOf(one.expected) === placeOf(expected)) ?? expected).text : null,
      ),
    );
  const statusesOf = ({ cases }: Spec, revised: StatusRevision[]) =>
    cases.map((each) =>
      runsOf(each).map(
        (run, index) => (revised.find(({ testCase, step = 0 }) => testCase === each && step === index) ?? run).exit,
      ),
    );
  const wanted = JSON.stringify([textsOf(spec, texts), statusesOf(spec, statuses)]);
  const saved = editSpec(
    spec.file,
    (editor, style) => [
      // Of two splices at one place, the first ends up last.
      ...statuses.map(({ testCase, step, exit }) => {
        const within = step === undefined ? [] : ['steps', step];
        return editor.setNumber([...editor.keysOfCase(testCase.name), ...within, 'exit'], exit);
      }),
      ...texts.map(({ expected, text }) => editor.setText(expected.keys ?? [], text, style)),
    ],
    (edited) => JSON.stringify([textsOf(edited, []), statusesOf(edited, [])]) === wanted,
  );
  if (!saved) {
    throw new UserError(
      `Cannot update the text inside ${spec.label} without changing other cases, which share it by an alias. Give each its own, or a "transcript" file.`,
    );
  }
}
