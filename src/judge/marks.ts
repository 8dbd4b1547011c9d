// A runner's output → what each call printed and came to. languages/call-adapter.ts lists the marks.

import { attempt } from '../base/attempt.ts';
import { endOf, type Typed } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { type Notation, parseValue, type Value } from '../compare/values/literal.ts';
import type { BlamedCall } from '../languages/call-adapter.ts';
import type { CasePart, Tampering } from '../results/types.ts';
import type { Ending, Run } from '../run/types.ts';

export interface CallRun {
  printed: string;
  /** With places in `printed`. */
  typed: Typed[];
  sentEnd: boolean;
  about?: About | undefined;
  /** For a doctest's example: the end of `printed` that is its value, and the end of its traceback. */
  shown?: { echoed: string; exception: string };
  result:
    | { kind: 'returned'; literal: string }
    | { kind: 'done' }
    | { kind: 'raised'; types: string[]; message: string; where: string }
    /** The process ended, or was ended, during the call. */
    | { kind: 'ended'; ending: Ending }
    /** `lacking` is a function that the code must define, where the library's would have been called. */
    | { kind: 'not-compiled'; message: string; lacking?: string | undefined; needs?: BlamedCall['needs'] };
}

/** What a unit test says of itself. An `optional` one counts only where the spec names it. */
type About = Pick<CasePart, 'earned' | 'leaderboard'> & { optional: boolean };

export interface CallsReport {
  /** By their numbers. One that is absent was never made. */
  calls: Map<number, CallRun>;
  skipped: { place: string; reason: string }[];
  unreadable?: string | undefined;
  /** Why the tests cannot be run here, whatever the student wrote. */
  cannot?: string | undefined;
  tests?: string[] | undefined;
  tampering?: Tampering | undefined;
  /** The names in the program's source. */
  names?: () => string[];
}

export interface Marks extends CallsReport {
  /** The last top-level statement that was begun. */
  loading?: string | undefined;
  /** The statement at which the runner gave up, to be started again without it. */
  gaveUpAt?: string | undefined;
  /** What was printed outside any call. */
  outside: string;
}

const MAX_SKIPPED = 20;

export function readMarks({ transcript, typed, ending, endOfInput }: Run, token: string): Marks {
  const marks: Marks = { calls: new Map(), skipped: [], outside: '' };
  let call: CallRun | undefined;
  let seal: string | undefined;
  let begun = '';
  // The line break before a mark is the mark's own.
  const [before = '', ...pieces] = transcript.split(`\n${token} `);
  let line = endOf(before).line + 1;
  marks.outside = before;
  for (const piece of pieces) {
    const [, kind = '', payload = '', after = ''] = /^(\w*) ?([^\n]*)\n?([\s\S]*)$/.exec(piece) ?? [];
    // A mark that a limit cut short says nothing.
    if (!piece.includes('\n') && piece === pieces.at(-1)) break;
    marks.gaveUpAt = undefined;
    if (kind === 'seal') seal ??= payload;
    if (kind === 'done' && seal && payload !== `${seal} ${begun}`) marks.tampering ??= { kind: 'report' };
    if (seal && payload.startsWith(`${seal} `)) {
      const said = () => attempt(() => JSON.parse(payload.slice(payload.indexOf(' '))));
      if (kind === 'cannot') marks.cannot = String(said());
      if (kind === 'about' && call) call.about = said();
    }
    if (kind === 'begin') {
      begun = payload;
      call = { printed: '', typed: [], sentEnd: false, result: { kind: 'ended', ending } };
      marks.calls.set(Number(payload), call);
    } else if (call && kind === 'shown') {
      const [printed = '', echoed = '', exception = ''] = stringsIn(payload);
      Object.assign(call, { printed, shown: { echoed, exception } });
    } else if (call && /^(?:returned|done|raised)$/.test(kind)) {
      call.result = resultOf(kind, payload);
      call = undefined;
    } else {
      noteLoading(marks, kind, stringsIn(payload));
    }

    const [first, last] = [line + 1, line + endOf(after).line];
    if (call && !call.shown) {
      const shift = endOf(call.printed).line - first;
      const own = typed.filter((each) => each.line >= first && each.line <= last);
      call.typed.push(...own.map((each) => ({ ...each, line: each.line + shift })));
      call.sentEnd ||= endOfInput !== undefined && endOfInput.line >= first && endOfInput.line <= last;
      call.printed += after;
    } else {
      marks.outside += after;
    }
    line = last + 1;
  }
  return marks;
}

/** Undefined unless the call was made, and returned. */
export function returnedBy(call: CallRun | undefined, notation: Notation): Value | undefined {
  return call?.result.kind === 'returned' ? parseValue(call.result.literal, notation) : undefined;
}

/** The number of the last call that was begun. */
export function currentCall(transcript: string, token: string): number | undefined {
  const mark = `\n${token} begin `;
  const at = transcript.lastIndexOf(mark);
  return at < 0 ? undefined : Number.parseInt(transcript.slice(at + mark.length, at + mark.length + 10), 10);
}

function resultOf(kind: string, payload: string): CallRun['result'] {
  if (kind === 'returned') return { kind, literal: payload };
  if (kind === 'done') return { kind };
  const [where = '', message = '', ...types] = stringsIn(payload).reverse();
  return { kind: 'raised', types: types.reverse(), message, where };
}

function noteLoading(marks: Marks, kind: string, strings: string[]): void {
  const [first = '', reason = ''] = strings;
  if (kind === 'load') marks.loading = first;
  if (kind === 'unreadable') marks.unreadable = first;
  if (kind === 'tests') marks.tests = strings;
  if (kind === 'changed') marks.tampering ??= { kind: 'framework', what: shorten(first, 100) };
  if (kind === 'stuck') marks.gaveUpAt = first;
  if ((kind === 'skipped' || kind === 'stuck') && marks.skipped.length < MAX_SKIPPED) {
    marks.skipped.push({ place: first, reason });
  }
}

function stringsIn(payload: string): string[] {
  const flatten = (value: Value): string[] =>
    'items' in value ? value.items.flatMap(flatten) : ['content' in value ? value.content : ''];
  return flatten(parseValue(payload, {}));
}
