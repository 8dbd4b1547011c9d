// The panel that scores one case or check of one student, or their total.
import { useState } from 'preact/hooks';
import { shorten, visible, visibleLines } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { findCaseRecord, scoreInWords } from '../../report/facts.ts';
import { By, nameOf } from '../../report/html/widgets.tsx';
import { idOf } from '../../results/class.ts';
import { ITEMS, type Row } from '../../results/decisions/entries.ts';
import { fullPoints } from '../../results/score.ts';
import type { Result } from '../../results/types.ts';
import {
  addDeduction,
  hasDeduction,
  holdersOf,
  isListed,
  reviseDeduction,
  toggleDeduction,
} from '../decide/deductions.ts';
import { rowsAt, scoredItem } from '../decide/desk.ts';
import { currentRows, giveComment, giveValue, removeRow, toggleExcused, toggleShown } from '../decide/marks.ts';
import { Button, Field, Form, focusOnce, Key, Panel, useDecide, useReview } from './controls.tsx';
import { useIsForTeam } from './team.tsx';
import { itemInWords } from './words.ts';

interface ItemProps {
  result: Result;
  item: string;
}

export function Marking({ result, item, onFullMarks }: ItemProps & { onFullMarks?: () => void }) {
  const { desk } = useReview();
  const decide = useDecide(result);
  const id = idOf(result);
  const name = itemInWords(item);
  const scored = scoredItem(result, item);
  const rows = currentRows(desk, id, item);
  const deductions = rowsAt(desk, 'deductions', item);
  const note = rowsAt(desk, 'overrides', id, item).find(({ value }) => !value);
  const isImplied = ({ value, comment }: Row) => !comment && (value === '100%' || value === 'excused');
  const others = rows.filter((row) => row !== note && !isListed(desk, item, row) && !isImplied(row));
  const isExcused = rows.some(({ value }) => value === 'excused');
  const isAsked = rows.length < rowsAt(desk, 'overrides', id, item).length;
  const isFull =
    !isExcused && !isAsked && rows.some(({ value }) => value === '100%') && scored.score === fullPoints(scored);
  // Full marks for a case that is worth nothing still free those that need it.
  const isNeeded = desk.all.specs.some(({ rubric }) => rubric.cases.some(({ needs }) => needs?.includes(item)));
  const isForTeam = useIsForTeam(result);
  return (
    <Panel>
      <header class="score">
        <h2>{name}</h2>
        <By names={rows.map(({ by }) => by)} />
        <output class={scored.score === null || isAsked ? 'quiet' : ''}>
          {scoreInWords(isAsked ? { ...scored, score: null } : scored)
            .replace('?', '–')
            .replace('/', ' / ')}
        </output>
      </header>
      <ul class="choices">
        {item !== ITEMS.total && (fullPoints(scored) > 0 || isNeeded) && (
          <li>
            <Button
              keys="0"
              pressed={isFull}
              onPress={() => {
                void decide(`full marks for ${name}`, giveValue(id, item, '100%'));
                onFullMarks?.();
              }}
            >
              <b class="amount good">✓</b> Full marks
            </Button>
          </li>
        )}
        {deductions.map((row, index) => (
          <Deduction
            key={`${row.value} ${row.comment}`}
            result={result}
            item={item}
            row={row}
            keys={index < 9 ? `${index + 1}` : undefined}
          />
        ))}
      </ul>
      <Form
        class="deduction"
        label={`${nameOf(result)}: a deduction for ${name}`}
        onSave={([points = '', reason = '']) => decide(`${reason} (${name})`, addDeduction(id, item, points, reason))}
      >
        <Key keys="a" />
        <input data-key="a" aria-label="Points to take off" placeholder="−1" autocomplete="off" required />
        <input aria-label="Reason" placeholder="A new deduction" autocomplete="off" required />
        <button type="submit" class="action" aria-label="Add the deduction">
          +
        </button>
      </Form>
      <Field
        label="Points"
        keys="p"
        about={name}
        placeholder="2.5, 4/5, 50% or -1"
        result={result}
        decisionFor={(value) => [`${value} for ${name}`, giveValue(id, item, value)]}
      />
      <Field
        label="Comment"
        keys="c"
        about={name}
        placeholder="For the student"
        value={note?.comment ?? ''}
        result={result}
        decisionFor={(comment) => [`a comment on ${name}`, giveComment(id, item, comment)]}
      />
      <Rows result={result} item={item} rows={others} />
      {findCaseRecord(desk.all, result, item)?.hidden && <OnHiddenCase result={result} item={item} rows={rows} />}
      {item !== ITEMS.total && (
        <Button keys="e" pressed={isExcused} onPress={() => decide(`excusing ${name}`, toggleExcused(id, item))}>
          Excuse {isForTeam && 'the team '}from {name.length > 24 ? 'this item' : name}
        </Button>
      )}
    </Panel>
  );
}

/** Which comments get through to the student. One that was written in the files does not, until the teacher says so. */
function OnHiddenCase({ result, item, rows }: ItemProps & { rows: readonly Row[] }) {
  const decide = useDecide(result);
  return (
    <>
      <p class="quiet">
        This case is hidden. The student reads the comments and reasons that you give here, and no more.
      </p>
      {rows.map((row, index) => {
        const isShown = row.shown === 'yes';
        const toggle = () =>
          decide(`${isShown ? 'hiding' : 'showing'} a comment`, toggleShown(idOf(result), item, row));
        return (
          row.comment && (
            <Button key={index} onPress={toggle}>
              {isShown ? 'Keep from the student' : 'Show the student'}: “{visible(shorten(row.comment, 60))}”
            </Button>
          )
        );
      })}
    </>
  );
}

/** Rows of overrides.csv as they stand, each with a way to remove it. */
export function Rows({ result, item, rows }: ItemProps & { rows: readonly Row[] }) {
  const decide = useDecide(result);
  if (rows.length === 0) return null;
  return (
    <ul class="rows">
      {rows.map((row, index) => {
        const { value = '', comment = '', by } = row;
        const remove = () => decide(`removing ${value || 'a comment'}`, removeRow(idOf(result), item, row));
        return (
          <li key={index}>
            <span>
              <b>{visible(value)}</b> {visibleLines(comment)} {by && <small class="quiet">{visible(by)}</small>}
            </span>
            <Button class="icon" label={`Remove ${visible(value)}`} onPress={remove}>
              ×
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

function Deduction({ result, item, row, keys }: ItemProps & { row: Row; keys: string | undefined }) {
  const { client, desk } = useReview();
  const decide = useDecide(result);
  const [isEditing, setEditing] = useState(false);
  const { value = '', comment: reason = '' } = row;
  const id = idOf(result);
  const count = holdersOf(desk, item, row).length;
  if (isEditing) {
    const revise = (replacement?: [string, string]) =>
      client.decide(`${replacement ? 'Changing' : 'Deleting'} “${reason}”`, reviseDeduction(item, row, replacement));
    return (
      <li>
        <Form
          class="deduction editing"
          label={`A change to “${visible(reason)}”`}
          onSave={([a = '', b = '']) => revise([a, b])}
          onClose={() => setEditing(false)}
        >
          <input ref={focusOnce} aria-label="New points" defaultValue={value} required />
          <input aria-label="New reason" defaultValue={reason} required />
          <button type="submit" class="action primary">
            Rescore {plural(count, 'student')}
          </button>
          <Button discards onPress={() => revise()}>
            Delete
          </Button>
          <Button discards onPress={() => setEditing(false)}>
            Cancel
          </Button>
        </Form>
      </li>
    );
  }
  const isGiven = hasDeduction(desk, id, item, row);
  return (
    <li>
      <Button
        keys={keys}
        pressed={isGiven}
        onPress={() => decide(`${isGiven ? 'lifting ' : ''}${value} ${reason}`, toggleDeduction(id, item, row))}
      >
        <b class="amount bad">{value.replace('-', '−')}</b>
        <span>{visible(reason)}</span>
        <small
          title={`${plural(count, 'student has', 'students have')} it${row.by ? `. Listed by ${visible(row.by)}` : ''}`}
        >
          {count}
        </small>
      </Button>
      <Button class="icon" label={`Edit “${visible(reason)}”`} onPress={() => setEditing(true)}>
        ✎
      </Button>
    </li>
  );
}
