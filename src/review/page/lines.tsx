// Comments on lines of source. A line's number is the button that opens its form.
import { useState } from 'preact/hooks';
import { visibleLines } from '../../base/text/visible.ts';
import { cellPlace } from '../../languages/python/notebook/cells.ts';
import type { LineContent } from '../../report/html/context.ts';
import { idOf } from '../../results/class.ts';
import type { LineComment, Result, Source } from '../../results/types.ts';
import { entriesIn } from '../decide/desk.ts';
import { commentOnLine } from '../decide/marks.ts';
import { Button, Form, focusOnce, useDecide, useReview } from './controls.tsx';

interface LineProps {
  result: Result;
  source: Source;
  line: number;
}

const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: 15, PageUp: -15 };
const MAX_SUGGESTIONS = 200;

export function EditableLine({ result, source, line, comments, notebook, children }: LineProps & LineContent) {
  const cell = cellPlace(notebook, line);
  const place = cell ? `line ${cell.line} of cell ${cell.number}` : `line ${line}`;
  const isFirst = line === (notebook?.cells.find(({ from, to }) => from <= to)?.from ?? 1);
  // The comment that is being rewritten, or null for a new one.
  const [editing, setEditing] = useState<LineComment | null>();
  return (
    <>
      <button
        type="button"
        class="line"
        aria-label={`Comment on ${place}`}
        tabIndex={isFirst ? 0 : -1}
        data-key={isFirst ? 'l' : undefined}
        data-focus
        onKeyDown={moveAmongLines}
        onClick={() => setEditing(comments[0] ?? null)}
      >
        {cell?.line ?? line}
      </button>
      {children}
      {comments.map(
        (comment, index) =>
          comment.text !== editing?.text && (
            <button key={index} type="button" class="remark" title="Edit" onClick={() => setEditing(comment)}>
              {visibleLines(comment.text)}
            </button>
          ),
      )}
      {editing !== undefined && (
        <CommentForm
          result={result}
          source={source}
          line={line}
          place={place}
          old={editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}

function CommentForm({
  result,
  source,
  line,
  place,
  old,
  onClose,
}: LineProps & { place: string; old: LineComment | null; onClose(): void }) {
  const { desk } = useReview();
  const decide = useDecide(result);
  const save = (text: string) =>
    decide(`a comment on ${place}`, commentOnLine(idOf(result), source, line, text, old ?? undefined));
  const said = entriesIn(desk, 'comments').flatMap(({ rows }) => rows.map(({ comment }) => comment));
  return (
    <Form class="remark-form" onSave={([text = '']) => save(text)} onClose={onClose}>
      <input
        ref={focusOnce}
        aria-label={`Your comment on ${place}`}
        placeholder="A comment for the student"
        list="said"
        defaultValue={old?.text}
      />
      <datalist id="said">
        {[...new Set(said)].slice(-MAX_SUGGESTIONS).map((text) => (
          <option key={text} value={text} />
        ))}
      </datalist>
      <button type="submit" class="action primary">
        Save
      </button>
      <Button onPress={() => (old ? save('').then(onClose) : onClose())}>{old ? 'Delete' : 'Cancel'}</Button>
    </Form>
  );
}

function moveAmongLines(event: KeyboardEvent): void {
  const buttons = [...document.querySelectorAll<HTMLElement>('details[open] button.line')];
  const at = buttons.indexOf(event.currentTarget as HTMLElement);
  const step = STEPS[event.key];
  if (step) buttons[Math.max(0, Math.min(buttons.length - 1, at + step))]?.focus();
  else if (event.key === 'Escape') buttons[at]?.blur();
  else return;
  event.preventDefault();
}
