// The task of saying which file to grade.
import type { ComponentChildren } from 'preact';
import { linesOf } from '../../../base/text/transcript.ts';
import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { Cases } from '../../../report/html/student/case.tsx';
import { Listing, Sources } from '../../../report/html/student/source.tsx';
import { lacksFile } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { Key, Panel } from '../controls.tsx';
import { FileChoice } from '../panels.tsx';
import { Answers, Layout, type TaskProps, TotalField } from './task-parts.tsx';

export function FileTask(props: TaskProps) {
  const { result } = props;
  const [first] = result.cases;
  const side = (
    <>
      <FileChoice result={result} withKeys />
      {lacksFile(result) && (
        <Panel title="Or, with no file">
          {first?.verdict !== 'undecided' && <Answers {...props} keys="x" label="Count it as missing" />}
          <TotalField result={result} />
        </Panel>
      )}
    </>
  );
  return (
    <Layout {...props} side={side}>
      <NoFile result={result} />
      {result.sources.length > 0 && <Cases result={result} />}
      <Candidates result={result} />
      <Sources result={result} />
    </Layout>
  );
}

export function NoFile({ result: { cases } }: { result: Result }) {
  const lacking = cases.find(({ verdict }) => verdict === 'missing-file' || verdict === 'undecided');
  return lacking?.message ? <p class="note warn">{visible(lacking.message)}</p> : null;
}

export function Candidates({ result: { candidates = [] } }: { result: Result }) {
  const lines = candidates.map(({ text }) => linesOf(text));
  const sets = lines.map((each) => new Set(each));
  // Versions of one file are told apart by a few lines.
  const isOwn = (index: number, line: number) => sets.some((set) => !set.has(lines[index]?.[line - 1] ?? ''));
  const marked = (index: number) => (line: number, code: ComponentChildren) =>
    isOwn(index, line) ? (
      <span class="own" title="Not in every file">
        {code}
      </span>
    ) : (
      code
    );
  return (
    <div class="candidates">
      {candidates.map((source, index) => (
        <div key={source.file} class="card">
          <div class="summary">
            <Key keys={`${index + 1}`} />
            <b>{visible(source.file)}</b>
            <span class="quiet">{plural(linesOf(source.text).length, 'line')}</span>
          </div>
          {source.text ? (
            <Listing source={source} annotated={marked(index)} />
          ) : (
            <p class="body quiet">It is empty, too large, or not text.</p>
          )}
        </div>
      ))}
    </div>
  );
}
