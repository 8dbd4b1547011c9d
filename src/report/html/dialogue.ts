import { linesOf, splitTyped, type Typed, typedByLine } from '../../base/transcript.ts';
import { shorten, visible } from '../../base/visible.ts';
import { plural } from '../../base/words.ts';
import type { CaseRecord, CaseResult } from '../../results/types.ts';
import { markDifference, type Piece } from '../marks.ts';
import { type Row, sideBySide } from '../side-by-side.ts';
import { type Content, type Html, html } from './html.ts';

/** How many rows to show on either side of the first difference. */
export interface Window {
  before: number;
  after: number;
}

const MAX_PLAIN_LINES = 200;

/** Expected beside actual, where there is an expected text that differs, and else what the terminal showed. */
export function dialogue(result: CaseResult, record: CaseRecord | undefined, window: Window): Content {
  const { mismatch, transcript } = result;
  const typed = typedByLine(result.typed);
  if (mismatch?.in === 'transcript') {
    return compared(sideBySide(record?.expected ?? '', transcript, mismatch.differences), typed, window);
  }
  if (mismatch && mismatch.in !== 'contains' && mismatch.differences.length > 0) {
    return compared(
      mismatch.differences.map((each) => ({ ...each, differs: true })),
      new Map(),
      window,
    );
  }
  const lines = linesOf(transcript);
  const count = Math.min(MAX_PLAIN_LINES, window.before + window.after);
  const shown = lines.slice(0, count).map((text, index) => html`${spoken(text, typed.get(index + 1))}\n`);
  return (
    lines.length > 0 && html`<div class="terminal"><pre>\n${shown}</pre>${gap(lines.length - count, 'more line')}</div>`
  );
}

function compared(rows: Row[], typed: Map<number, Typed>, { before, after }: Window): Html {
  const first = rows.findIndex(({ differs }) => differs);
  const from = Math.max(0, first - before);
  const near = Math.max(from, first - 10);
  const draw = (start: number, end: number) =>
    rows.slice(start, end).map((each) => row(each, typed.get(each.actual?.line ?? 0)));
  return html`<div class="terminal" role="group" aria-label="Expected beside actual">
<div class="row head"><div>Expected</div><div>Actual</div></div>${gap(from, 'earlier line')}
${near > from && html`<details class="fold"><summary>${plural(near - from, 'earlier line')} as expected</summary>${draw(from, near)}</details>`}
${draw(near, first + after + 1)}${gap(rows.length - first - after - 1, 'more line')}</div>`;
}

function row(each: Row, typed: Typed | undefined): Html {
  const { expected, actual, differs } = each;
  if (!differs) {
    const sameInput =
      typed && expected?.text.endsWith(typed.text)
        ? { ...typed, column: expected.text.length - typed.text.length }
        : undefined;
    return html`<div class="row"><div data-line="${expected?.line}">${expected && spoken(expected.text, sameInput)}</div><div data-line="${actual?.line}">${actual && spoken(actual.text, typed)}</div></div>`;
  }
  const marked = markDifference(each);
  const side = (name: 'expected' | 'actual') => {
    const line = each[name];
    const text = line?.text ? pieces(marked[name]) : html`<i>${line ? 'a blank line' : 'no line'}</i>`;
    return html`<div class="${name}" data-line="${line?.line}"><span>${text}${name === 'actual' && typed && html`<kbd></kbd>`}</span></div>`;
  };
  return html`<div class="row differs">${side('expected')}${side('actual')}</div>`;
}

function spoken(text: string, typed: Typed | undefined): Html {
  const show = (part: string) => visible(shorten(part, 300));
  const { before, input, after } = splitTyped(text, typed);
  return typed ? html`<span>${show(before)}<kbd>${show(input)}</kbd>${show(after)}</span>` : html`${show(text)}`;
}

function pieces(all: Piece[]): Content {
  return all.map(({ text, marked }) => (marked ? html`<mark>${text}</mark>` : text));
}

function gap(count: number, noun: string): Content {
  return count > 0 && html`<div class="gap">${plural(count, noun)}, left out here</div>`;
}
