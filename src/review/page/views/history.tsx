// Who decided what, and when: for the class, or for one student. Any of it can be undone from here.

import { useState } from 'preact/hooks';
import { visible, visibleLines } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { scoreInWords } from '../../../report/facts.ts';
import { StudentLink } from '../../../report/html/widgets.tsx';
import { idOf } from '../../../results/class.ts';
import { type Edit, EVERYONE, studentIn, subjectId } from '../../../results/decisions/entries.ts';
import { automaticGrade, editsOf, type HistoryRecord, undoneIn } from '../../../results/decisions/history.ts';
import type { Result } from '../../../results/types.ts';
import { resultOf } from '../../decide/desk.ts';
import { teamOf } from '../../decide/teams.ts';
import { Button, useReview } from '../controls.tsx';
import { itemInWords, rowsInWords } from '../words.ts';

const PAGE = 50;
const EDITS_SHOWN = 4;

export function HistoryView() {
  const { history, state } = useReview().desk;
  const [count, setCount] = useState(PAGE);
  const undone = undoneIn(history);
  const latest = history.slice(-count).toReversed();
  return (
    <main>
      <h1 tabIndex={-1}>History</h1>
      <p class="quiet">Every decision, the latest first. To undo one leaves the later ones as they are.</p>
      <ol class="card history">
        {latest.map((record) => (
          <Entry key={record.id} record={record} edits={editsOf(record, state.parts)} undone={undone}>
            {record.graded && `Graded ${plural(Object.keys(record.graded).length, 'student')}`}
          </Entry>
        ))}
      </ol>
      {history.length > count && <Button onPress={() => setCount(4 * count)}>Show earlier ones</Button>}
    </main>
  );
}

/** All that has had a say in this student's grade, in order. */
export function StudentHistory({ result }: { result: Result }) {
  const { desk } = useReview();
  const id = idOf(result);
  const team = teamOf(desk, id);
  const undone = undoneIn(desk.history);
  let work: string | undefined;
  const entries = desk.history.flatMap((record) => {
    const grade = record.graded && Object.hasOwn(record.graded, id) ? record.graded[id] : undefined;
    // A decision on the page gives each member their own rows. One in the files counts for the team as it stands.
    const isTheirs = ({ sheet, key: [student = ''] }: Edit) =>
      (sheet === 'comments' && team.includes(student)) ||
      (sheet === 'overrides' && (student === id || student === EVERYONE || (!record.by && team.includes(student))));
    const edits = record.edits.some(isTheirs) ? editsOf(record, desk.state.parts).filter(isTheirs) : [];
    if (!grade && edits.length === 0) return [];
    const isNewWork = grade && work !== undefined && grade.work !== work;
    work = grade?.work ?? work;
    return (
      <Entry key={record.id} record={record} edits={edits} undone={undone} own={id}>
        {grade && `${isNewWork ? 'New work was graded' : 'Graded'} automatically: ${scoreInWords(grade)}`}
      </Entry>
    );
  });
  return (
    <section id="history">
      <h2>History</h2>
      <p class="quiet">
        The automatic grade is <b>{scoreInWords(automaticGrade(result))}</b>, before any marks by hand, decisions and
        late penalty.
      </p>
      {entries.length > 0 && <ol class="card history">{entries}</ol>}
    </section>
  );
}

interface EntryProps {
  record: HistoryRecord;
  /** Those to show. */
  edits: readonly Edit[];
  undone: ReadonlySet<string>;
  /** The student who needs no naming. */
  own?: string;
  children: string | undefined;
}

function Entry({ record, edits, undone, own, children }: EntryProps) {
  const { client, desk } = useReview();
  const { id, at, by, undoes } = record;
  const reached = new Set(record.edits.flatMap(({ sheet, key }) => (sheet === 'overrides' ? (key[0] ?? []) : [])));
  const count = reached.has(EVERYONE) ? desk.all.results.length : reached.size;
  const who = by ?? (edits[0] ? `In ${edits[0].sheet}.csv` : 'nim grade');
  const verb = undoes && !desk.history.find((each) => each.id === undoes)?.undoes ? 'Redo' : 'Undo';
  return (
    <li class={undone.has(id) ? 'undone' : ''}>
      <div>
        <b>{visible(who)}</b>
        <time class="quiet" dateTime={at}>
          {new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
        </time>
      </div>
      <div>
        {children}
        {undoes && <p class="quiet">Took a decision back:</p>}
        {edits.slice(0, own ? undefined : EDITS_SHOWN).map((edit) => (
          <EditLine key={subjectId(edit)} edit={edit} own={own} />
        ))}
        {!own && edits.length > EDITS_SHOWN && <p class="quiet">and {edits.length - EDITS_SHOWN} more</p>}
      </div>
      {undone.has(id) && <span class="quiet">Undone</span>}
      {!undone.has(id) && edits.length > 0 && (
        <Button onPress={() => client.undo(record)}>{count > 1 ? `${verb} for all ${count}` : verb}</Button>
      )}
    </li>
  );
}

function EditLine({ edit, own }: { edit: Edit; own: string | undefined }) {
  const { sheet, key, before, after } = edit;
  const [first = '', second = ''] = key;
  const result = resultOf(useReview().desk, first);
  const whose = result ? <StudentLink result={result} /> : visible(first.replace(EVERYONE, 'Everyone'));
  const what = {
    overrides: itemInWords(second),
    comments: `Comments on ${visible(second)}`,
    deductions: `The deductions for ${itemInWords(first)}`,
    mistakes: `Credit for “${visibleLines([...after, ...before][0]?.description ?? '')}”`,
  }[sheet];
  return (
    <p>
      {studentIn(edit) !== undefined && first !== own && [whose, ', ']}
      <b>{what}</b>: <span class="quiet">{rowsInWords(before)}</span> → {rowsInWords(after)}
    </p>
  );
}
