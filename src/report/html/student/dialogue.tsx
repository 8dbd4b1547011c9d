import { linesOf, splitTyped, squash, type Typed, typedByLine } from '../../../base/text/transcript.ts';
import { shorten, visible, visibleLines } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import type { Difference } from '../../../compare/compare.ts';
import type { CaseRecord, CaseResult } from '../../../results/types.ts';
import { screenInWords } from '../../facts.ts';
import { markDifference } from '../../marks.ts';
import { type Row, sideBySide } from '../../side-by-side.ts';

export interface DialogueProps {
  result: CaseResult;
  record: CaseRecord | undefined;
  /** How many rows to show on either side of the first difference. */
  span: { before: number; after: number };
}

const MAX_PLAIN_LINES = 200;

/** Expected beside actual, where there is an expected text that differs, and else what the terminal showed. */
export function DialogueView({ result, record, span }: DialogueProps) {
  const { mismatch, transcript } = result;
  const typed = typedByLine(result.typed);
  if (mismatch?.in === 'transcript') {
    const rows = sideBySide(result.expected ?? record?.expected ?? '', transcript, mismatch.differences);
    return compared(rows, typed, span, result.terminal && screenInWords(result));
  }
  if (mismatch && mismatch.in !== 'contains' && mismatch.differences.length > 0) {
    const rows = mismatch.differences.map((each) => ({ ...each, differs: true }));
    return compared(rows, new Map(), span);
  }
  const lines = linesOf(transcript);
  if (lines.length === 0) return null;
  if (result.terminal) {
    return (
      <div class="terminal screen">
        {gap(lines.length - MAX_PLAIN_LINES, 'earlier line')}
        <div class="text">{lines.slice(-MAX_PLAIN_LINES).map((text) => [spoken(text, undefined), '\n'])}</div>
      </div>
    );
  }
  const count = Math.min(MAX_PLAIN_LINES, Math.max(12, span.before + span.after));
  return (
    <div class="terminal">
      <div class="text">{lines.slice(0, count).map((text, index) => [spoken(text, typed.get(index + 1)), '\n'])}</div>
      {gap(lines.length - count, 'more line')}
    </div>
  );
}

export function Terminal({ text }: { text: string }) {
  return (
    <div class="terminal">
      <div class="text">{visibleLines(text)}</div>
    </div>
  );
}

/** `screen` names one, whose rows are neither wrapped nor folded away. */
function compared(rows: Row[], typed: Map<number, Typed>, span: DialogueProps['span'], screen?: string) {
  const first = rows.findIndex(({ differs }) => differs);
  const from = Math.max(0, first - span.before);
  const near = screen ? from : Math.max(from, first - 10);
  const draw = (start: number, end: number) =>
    rows.slice(start, end).map((row) => (row.differs ? differing : agreeing)(row, typed.get(row.actual?.line ?? 0)));
  return (
    <div class={screen ? 'terminal screen' : 'terminal'}>
      <div class="row head">
        <div>{screen ? `Expected ${screen}` : 'Expected'}</div>
        <div>Actual</div>
      </div>
      {gap(from, 'earlier line')}
      {near > from && (
        <details class="fold">
          <summary>{plural(near - from, 'earlier line')} as expected</summary>
          {draw(from, near)}
        </details>
      )}
      {draw(near, first + span.after + 1)}
      {gap(rows.length - first - span.after - 1, 'more line')}
    </div>
  );
}

/** Only some of the differences are marked, such as the first in each call, so a narrow page must keep the others too. */
function agreeing({ expected, actual }: Row, typed: Typed | undefined) {
  const isUnlike = squash(expected?.text ?? '') !== squash(actual?.text ?? '');
  return (
    <div class={isUnlike ? 'row unlike' : 'row'}>
      <div data-line={expected?.line}>{expected && spoken(expected.text, atEndOf(expected.text, typed))}</div>
      <div data-line={actual?.line}>{actual && spoken(actual.text, typed)}</div>
    </div>
  );
}

/** The input is no part of what the program printed, so only what stands before it is compared. */
function differing({ expected, actual }: Row, typed: Typed | undefined) {
  const actualInput = atEndOf(actual?.text, typed);
  // An expected line that merely ends like the input is output all the same.
  const expectedInput = typed?.text === '' ? undefined : actualInput && atEndOf(expected?.text, typed);
  const inputs = { expected: expectedInput, actual: actualInput };
  const printed = (line: Difference['actual'], input: Typed | undefined) =>
    line && { ...line, text: line.text.slice(0, input?.column) };
  const marked = markDifference({ expected: printed(expected, expectedInput), actual: printed(actual, actualInput) });
  const side = (name: 'expected' | 'actual', line: Difference['actual']) => (
    <div class={name === 'expected' ? 'expected good' : 'actual bad'} data-line={line?.line}>
      <span data-side={name}>
        {marked[name].map(({ text, marked }, index) => (marked ? <mark key={index}>{text}</mark> : text))}
        {inputs[name] && <kbd>{visible(inputs[name].text)}</kbd>}
        {!line?.text && !inputs[name] && <i>{line ? 'a blank line' : 'no line'}</i>}
      </span>
    </div>
  );
  return (
    <div class="row differs">
      {side('expected', expected)}
      {side('actual', actual)}
    </div>
  );
}

/** The same input, placed at the end of a line that ends in it. */
function atEndOf(text: string | undefined, typed: Typed | undefined): Typed | undefined {
  if (!typed || text === undefined) return undefined;
  const input = [typed.text, typed.text.trimEnd()].find((each) => text.endsWith(each));
  return input === undefined ? undefined : { ...typed, text: input, column: text.length - input.length };
}

/** A line, with the input in it set apart. */
export function spoken(text: string, typed: Typed | undefined) {
  const show = (part: string) => visible(shorten(part, 300));
  if (!typed) return show(text);
  const { before, input, after } = splitTyped(text, typed);
  return (
    <span>
      {show(before)}
      <kbd>{show(input)}</kbd>
      {show(after)}
    </span>
  );
}

function gap(count: number, noun: string) {
  return count > 0 && <div class="gap">{plural(count, noun)}, left out here</div>;
}
