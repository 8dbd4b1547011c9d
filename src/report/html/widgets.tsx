// The small pieces that every view is made of.
import type { ComponentChildren } from 'preact';
import { visible, visibleLines } from '../../base/text/visible.ts';
import { idOf } from '../../results/class.ts';
import type { AppliedRow, Override, Result } from '../../results/types.ts';
import { markInWords, overrideInWords } from '../facts.ts';
import { linkTo } from './navigation.ts';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function NoteList({ title, notes, tone }: { title: string; notes: readonly string[]; tone?: Tone }) {
  if (notes.length === 0) return null;
  return (
    <div class={`note ${tone ?? ''}`}>
      <b>{title}</b>
      <ul>
        {notes.map((note) => (
          <li key={note}>{visible(note)}</li>
        ))}
      </ul>
    </div>
  );
}

export function OverrideNote({ override }: { override: Override | undefined }) {
  if (!override) return null;
  if (override.graded.score !== null || override.excused) {
    return <p class="note">{visibleLines(overrideInWords(override))}</p>;
  }
  // There was no score to replace, so these are simply the teacher's marks.
  const headOf = ({ effect, value, score }: AppliedRow) => {
    if (effect === 'sets') return markInWords(score, override);
    return effect === 'adjusts'
      ? visible(value)
          .replace('-', '−')
          .replace(/^plus ?/i, '+')
      : 'Note';
  };
  return (
    <p class="note marks">
      {override.rows.map((row) => [
        <b key="value">{headOf(row)}</b>,
        <span key="comment">{visibleLines(row.comment) || 'Given by the teacher'}</span>,
      ])}
    </p>
  );
}

export function StudentLink({ result }: { result: Result }) {
  return (
    <a href={linkTo({ student: idOf(result) })}>
      <bdi>{nameOf(result)}</bdi>
    </a>
  );
}

export function nameOf({ submission }: Result): string {
  return visible(submission?.name ?? '');
}
