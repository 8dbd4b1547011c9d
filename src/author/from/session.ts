// A `>>>` session that is no doctest → calls: one in another language, or one in which something is typed. It does not say
// what was printed and what was returned, nor what was typed, so the reference is run to tell them apart.
import { cutAt, endOf, linesOf, oneLine, textOf } from '../../base/text/transcript.ts';
import { codeLines, escapePrinted, NOTHING } from '../../compare/calls-text.ts';
import type { Example } from '../../compare/doctest.ts';
import { escapeLine } from '../../compare/pattern.ts';
import { isNothing, type Notation, parseValue } from '../../compare/values/literal.ts';
import { type CallRun, returnedBy } from '../../judge/marks.ts';
import type { Program } from '../../replay/program.ts';
import { runAndJudge } from '../../replay/run-case.ts';
import { adapterOf } from '../../spec/kinds/calls.ts';
import type { CallsCase } from '../../spec/types.ts';
import { sharesCallee } from '../update/revise-calls.ts';
import { handoutTypist } from './handout.ts';

const MAX_INPUTS = 100;
const EXAMPLE = /^([ \t]*)>>> (.*\S.*(?:\n\1\.\.\. .*)*)\n?((?:(?![ \t]*(?:>>>|```|$)).+\n?)*)/gm;

/** A course in another language need have no Python to read it. */
export function examplesIn(text: string): Example[] {
  return [...text.matchAll(EXAMPLE)].map(([, margin = '', code = '', shown = '']) => ({
    code: code.replaceAll(`\n${margin}... `, '\n'),
    want: textOf(linesOf(shown).map((line) => line.replace(margin, ''))),
    exception: '',
    flags: [],
  }));
}

/** The case that expects just what the session shows. With no reference, a last line that is a literal is the value. */
export async function caseOf(examples: Example[], base: CallsCase, program: Program | undefined): Promise<CallsCase> {
  const withText = (lines: string[]) => ({ text: textOf(lines), file: base.transcript?.file ?? '', firstLine: 1 });
  const transcript = withText(examples.flatMap(({ code }) => codeLines(code)));
  const bareCalls: CallsCase = { ...base, credit: 'parts', transcript };
  const input: string[] = [];
  let made: ReadonlyMap<number, CallRun> = new Map();
  while (program && input.length < MAX_INPUTS) {
    made = (await runAndJudge({ ...bareCalls, input }, program)).run?.report?.calls ?? new Map();
    const [index = -1, starved] = [...made].find(([, { sentEnd }]) => sentEnd) ?? [];
    const next = starved && nextInput(starved, examples[index]?.want ?? '');
    if (next === undefined) break;
    input.push(next);
  }
  const notation = adapterOf(base)?.notation ?? {};
  const printing = examples.filter((_, index) => made.get(index)?.printed.trim());
  const lines = examples.flatMap((example, index) => {
    const { code, want, flags } = example;
    const run = made.get(index);
    const expected = expectedLines(example, run, notation);
    if (run?.printed === '' && sharesCallee(code, printing)) expected.unshift(NOTHING);
    // A session would have shown any value.
    const isCall = run ? run.result.kind === 'returned' : /^[\w.]+\(.*\)$/s.test(code) && want === '';
    if (isCall && !code.startsWith('print(') && !/^(?:=>|!!) /.test(expected.at(-1) ?? ''))
      expected.push(`=> ${NOTHING}`);
    const hasEllipsis = flags.includes('ELLIPSIS');
    return [...codeLines(code), ...expected.map((line) => (hasEllipsis ? line.replaceAll('...', '{{any}}') : line))];
  });
  return { ...base, input, transcript: withText(lines) };
}

function nextInput({ printed, typed }: CallRun, shown: string): string | undefined {
  const { next } = handoutTypist(shown, true);
  const places = [...typed, endOf(printed)];
  const answer = places.map((place, index) => next(index, () => cutAt(printed, place))).at(-1);
  return typeof answer === 'string' ? answer : undefined;
}

function expectedLines({ want }: Example, made: CallRun | undefined, notation: Notation): string[] {
  const shown = linesOf(want).map((line) => (line === '<BLANKLINE>' ? '' : line.trimEnd()));
  const asPrinted = (lines: readonly string[]) => lines.map((line) => escapePrinted(escapeLine(line)));
  const traceback = shown.findIndex((line) => line.startsWith('Traceback ('));
  if (traceback >= 0) {
    // The message is left out, as a right program may come by the same exception in another way.
    const type = shown.slice(traceback + 1).flatMap((line) => /^\w[\w.]*(?=:|$)/.exec(line) ?? []);
    return [...asPrinted(shown.slice(0, traceback)), `!! ${type[0] ?? 'Exception'}`];
  }
  const last = shown.at(-1);
  if (last === undefined) return [];
  const value = returnedBy(made, notation);
  const isValue = value
    ? !isNothing(value)
    : made?.result.kind !== 'done' && parseValue(last, notation).type !== 'object';
  if (!isValue) return asPrinted(shown);
  // A long value may be wrapped.
  const count = made ? Math.min(linesOf(made.printed).length, shown.length - 1) : shown.length - 1;
  return [...asPrinted(shown.slice(0, count)), `=> ${oneLine(textOf(shown.slice(count)))}`];
}
