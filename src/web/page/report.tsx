// A result, in the views that every student's feedback has.
import { useMemo } from 'preact/hooks';
import { visible } from '../../base/text/visible.ts';
import { firstFew, plural } from '../../base/text/words.ts';
import { adviceOnName } from '../../lms/submission/locate.ts';
import { noticeText } from '../../notices/notice.ts';
import { type Page, PageContext } from '../../report/html/context.ts';
import { shownBytes, shownText } from '../../report/html/shown-files.ts';
import { mediaTypeOf } from '../../report/html/student/shown-kinds.ts';
import { StudentView } from '../../report/html/student/student.tsx';
import { summaryOf } from '../../report/summary.ts';
import type { Result } from '../../results/types.ts';
import type { Checking } from '../checking.ts';
import type { Contents } from '../contents.ts';
import { Console } from './console.tsx';
import { scratch } from './start.ts';
import type { Work } from './work.ts';

interface Checked {
  contents: Contents;
  result: Result;
  work: Work;
  checking: Checking;
}

export function Summary({ contents: { spec, record }, result, work }: Checked) {
  const { isPassed, passed, score, notRun } = summaryOf({ specs: [record], results: [result] });
  const unchecked = result.cases.filter(({ verdict }) => verdict === 'error').length;
  const isOnlyUnchecked = result.cases.every(({ verdict }) => verdict === 'passed' || verdict === 'error');
  const failure = isOnlyUnchecked ? 'warn' : 'bad';
  const names = [...work.keys()];
  const advice = names.flatMap((name) => (work.size === 1 ? adviceOnName(name, spec.submission?.files ?? []) : []));
  return (
    <div class={`note verdict ${isPassed ? 'good' : failure}`}>
      <p>
        <b>{passed}</b>
        {result.score !== null && score}
      </p>
      {unchecked > 0 && <p>This page could not check {plural(unchecked, 'case')}, which may well be right.</p>}
      {[...notRun, ...advice.map(noticeText)].map((line) => (
        <p key={line}>{visible(line)}</p>
      ))}
      <p class="quiet">
        Checked at {new Date().toLocaleTimeString()}: {visible(firstFew(names, 5).join(', '))}
      </p>
    </div>
  );
}

export function Report({ contents: { spec, record }, result, work, checking }: Checked) {
  const page = useMemo(
    (): Page => ({
      reader: 'student',
      specs: [record],
      imageUrl(file) {
        const bytes = shownBytes(scratch.root, file);
        return bytes && `data:${mediaTypeOf(file)};base64,${bytes.toString('base64')}`;
      },
      textOf: (file) => shownText(scratch.root, file),
      Replay({ name }) {
        const testCase = spec.cases.find((each) => each.name === name);
        if (testCase?.kind !== 'dialogue' || testCase.io !== 'terminal' || testCase.input.length === 0) return null;
        return <Console {...{ work, checking, testCase }} label="Replay input by input" />;
      },
    }),
    [result],
  );
  return (
    <PageContext.Provider value={page}>
      <StudentView result={result} />
    </PageContext.Provider>
  );
}
