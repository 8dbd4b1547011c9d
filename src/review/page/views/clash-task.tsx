// Marks from two copies that a merge could not reconcile, side by side.

import { useRef } from 'preact/hooks';
import { visible, visibleLines } from '../../../base/text/visible.ts';
import { markersInWords } from '../../../notices/about-grades.ts';
import { Cases } from '../../../report/html/student/case.tsx';
import { Sources } from '../../../report/html/student/source.tsx';
import { nameOf } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { EVERYONE, ITEMS, type Row } from '../../../results/decisions/entries.ts';
import { partNames } from '../../../results/score.ts';
import { type Clash, choicesIn, clashesLike, clashesOf, pick } from '../../decide/clashes.ts';
import { teamOf } from '../../decide/teams.ts';
import { Button, Panel, useReview } from '../controls.tsx';
import { Marking } from '../marking.tsx';
import { itemInWords } from '../words.ts';
import { Layout, type TaskProps } from './task-parts.tsx';

export function ClashTask(props: TaskProps) {
  const { result, advance } = props;
  const [clash, another] = clashesOf(result);
  // Once it is settled, the panel must still be that of what was picked.
  const last = useRef<string>(ITEMS.total);
  last.current = clash?.item ?? last.current;
  const item = partNames(result).includes(last.current) ? last.current : ITEMS.total;
  const side = clash ? (
    <Choices {...props} clash={clash} advance={another ? () => undefined : advance} />
  ) : (
    <Marking key={item} result={result} item={item} />
  );
  return (
    <Layout {...props} side={side}>
      <Sources result={result} />
      <h2>Cases</h2>
      <Cases result={result} />
    </Layout>
  );
}

function Choices({ result, clash, advance }: TaskProps & { clash: Clash }) {
  const { client, desk } = useReview();
  const name = itemInWords(clash.item);
  const among = (ids: readonly string[]) => {
    const members = new Set(ids.flatMap((id) => teamOf(desk, id)));
    return clashesLike(
      desk,
      desk.all.results.filter((each) => members.has(idOf(each))),
      clash,
    );
  };
  const [own, alike] = [among([idOf(result)]), among(client.tasks.map(({ about }) => about))];
  return (
    <Panel title={`${name}${clash.student === EVERYONE ? ', for everyone' : ''}: which stands?`}>
      {choicesIn(clash).map((rows, index) => {
        const mark = clash.marks[index];
        const whose = mark ? visible(markersInWords(mark)) : 'both';
        const press = () => {
          void client.decide(`${nameOf(result)}: picking a mark for ${name} (${whose})`, pick(own, index));
          advance();
        };
        const pressForAll = () => client.decide(`Picking ${alike.length} marks (${whose})`, pick(alike, index));
        return (
          <div key={index} class="rival">
            <Button keys={index < 9 ? `${index + 1}` : undefined} onPress={press}>
              <span>
                <b>{mark ? whose : 'Both together'}</b>
                {rows.length === 0 && <span>No mark</span>}
                {rows.map((row, at) => (
                  <span key={at}>{rowInWords(row)}</span>
                ))}
              </span>
            </Button>
            {alike.length > own.length && <Button onPress={pressForAll}>This for all {alike.length} like it</Button>}
          </div>
        );
      })}
      <p class="quiet">To give something else, pick one and then change it.</p>
    </Panel>
  );
}

function rowInWords({ value = '', comment = '' }: Row): string {
  return visibleLines(`${value.replace(/^-/, '−')} ${comment}`.trim());
}
