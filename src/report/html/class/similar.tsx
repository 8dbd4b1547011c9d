// Programs that are much alike: the clusters, the closest other pairs, and each pair's sources side by side.

import type { ComponentChildren } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { idOf } from '../../../results/class.ts';
import type { MatchingPart, Results, Similarity, SimilarPair, Source, SourceSpan } from '../../../results/types.ts';
import { CLOSEST_NOTE, closestTitle, pairInWords, percent, SIMILAR_CAVEAT, similarSummary } from '../../similar.ts';
import { Listing, sourceName } from '../student/source.tsx';
import { StudentLink } from '../widgets.tsx';
import { Bar } from './charts.tsx';
import { FirstFew, Fold } from './fold.tsx';

const NAMES_SHOWN = 6;
const CLUSTERS_SHOWN = 8;

/** None for results that hold no comparison. */
export function similarSections(all: Results) {
  const { similarity } = all;
  const content = similarity && <Clusters all={all} similarity={similarity} />;
  return content ? [{ id: 'similar', label: 'Similar', title: 'Similar programs', content }] : [];
}

function Clusters({ all, similarity }: { all: Results; similarity: Similarity }) {
  const { clusters, closest, notCompared, tooShort, typical, earlier } = similarity;
  const results = useMemo(() => new Map(all.results.map((result) => [idOf(result), result])), [all.results]);
  const earlierWork = (id: string) => earlier.find((each) => each.id === id);
  const nameOf = (id: string) => visible((results.get(id)?.submission ?? earlierWork(id))?.name ?? id);
  const namesOf = (ids: string[]) =>
    ids.slice(0, NAMES_SHOWN).map(nameOf).join(', ') +
    (ids.length > NAMES_SHOWN ? ` and ${ids.length - NAMES_SHOWN} more` : '');
  const sideOf = (id: string) => {
    const result = results.get(id);
    const title = result ? <StudentLink result={result} /> : <bdi>{nameOf(id)}</bdi>;
    return { title, sources: (result ?? earlierWork(id))?.sources ?? [] };
  };
  const pairView = (pair: SimilarPair) => (
    <Fold
      key={pair.students.join()}
      name={`pair ${pair.students.join()}`}
      class="likeness"
      summary={
        <>
          <span>
            <bdi>{nameOf(pair.students[0])}</bdi> and <bdi>{nameOf(pair.students[1])}</bdi>
          </span>
          <span class="gauge" aria-hidden="true" title={`The mark is the typical closest match, ${percent(typical)}.`}>
            <Bar percent={Math.round(100 * pair.similarity)} />
            <b style={{ left: percent(typical) }} />
          </span>
          <span class="quiet">{pairInWords(pair)}</span>
        </>
      }
    >
      {() => <SideBySide sides={pair.students.map(sideOf)} parts={pair.parts} />}
    </Fold>
  );
  const cards = clusters.map(({ students, pairs }) => (
    <div key={students[0]} class="card cluster">
      {pairs.length > 1 && (
        <p>
          <b>{plural(students.length, 'submission')}:</b> {namesOf(students)}
        </p>
      )}
      <FirstFew name={`pairs ${students[0]}`} items={pairs.map(pairView)} most={CLUSTERS_SHOWN} rest="more pair" />
    </div>
  ));
  return (
    <>
      <p class={tooShort ? 'note warn' : 'quiet'}>{similarSummary(similarity)}</p>
      {clusters.length + closest.length > 0 && <p class="quiet">{SIMILAR_CAVEAT} Students do not see it.</p>}
      <FirstFew name="clusters" items={cards} most={CLUSTERS_SHOWN} rest="more cluster" />
      {closest.length > 0 && (
        <div class="card cluster">
          <p>
            <b>{closestTitle(similarity)}.</b> {CLOSEST_NOTE}
          </p>
          {closest.map(pairView)}
        </div>
      )}
      {notCompared.length > 0 && <p class="quiet">No source to compare: {namesOf(notCompared)}.</p>}
    </>
  );
}

interface SideBySideProps {
  sides: { title: ComponentChildren; sources: Source[] }[];
  parts: MatchingPart[] | undefined;
}

/** A part has the same number on both sides, and choosing it brings the other side level. */
function SideBySide({ sides, parts }: SideBySideProps) {
  const [chosen, setChosen] = useState<number>();
  const both = useRef<HTMLDivElement>(null);
  const choose = (part: number) => {
    setChosen(part);
    for (const pane of both.current?.querySelectorAll('.pane') ?? []) {
      const top = pane.querySelector(`[data-part="${part}"]`)?.getBoundingClientRect().top;
      pane.scrollTop += top === undefined ? 0 : top - pane.getBoundingClientRect().top - 40;
    }
  };
  const marked = (side: number, file: string) => (line: number, code: ComponentChildren) => {
    const spans = (parts ?? []).map((part, index) => ({ ...(part[side] as SourceSpan), index }));
    const here = spans.filter((span) => span.file === file && span.from <= line && line <= span.to);
    if (here.length === 0) {
      return code;
    }
    return (
      <div class={here.some(({ index }) => index === chosen) ? 'alike chosen' : 'alike'}>
        {here
          .filter(({ from }) => from === line)
          .map(({ index }) => (
            <button
              key={index}
              type="button"
              data-part={index}
              aria-label={`Show part ${index + 1} on both sides`}
              aria-pressed={index === chosen}
              onClick={() => choose(index)}
            >
              {index + 1}
            </button>
          ))}
        {code}
      </div>
    );
  };
  return (
    <>
      <p class="quiet">
        {parts
          ? `${plural(parts.length, 'matching part has', 'matching parts have')} a bar and a number. Press a number to see that part on both sides.`
          : 'So many pairs stand out that matching parts are marked only in the closest.'}
      </p>
      <div class="sides" ref={both}>
        {sides.map(({ title, sources }, side) => (
          <div key={side}>
            <h3>{title}</h3>
            <div class="pane">
              {sources.map((source) => (
                <div key={source.file}>
                  <b>{visible(sourceName(source))}</b>
                  <Listing source={source} annotated={marked(side, source.file)} />
                </div>
              ))}
            </div>
          </div>
        ))}
      </div>
    </>
  );
}
