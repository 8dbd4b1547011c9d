// A doctest session, from a handout or a docstring → calls. A session does not say what was printed and what was
// returned, nor what was typed, so the reference is run to tell them apart.
import { cutAt, endOf, linesOf, oneLine, textOf } from '../base/text/transcript.ts';
import { codeLines, escapePrinted, NOTHING } from '../compare/calls-text.ts';
import { escapeLine } from '../compare/pattern.ts';
import { leavesOf } from '../compare/values/arrays.ts';
import { isNothing, type Notation, parseValue } from '../compare/values/literal.ts';
import { type CallRun, returnedBy } from '../judge/marks.ts';
import type { Program } from '../replay/program.ts';
import { runAndJudge } from '../replay/run-case.ts';
import { adapterOf } from '../spec/kinds/calls.ts';
import type { CallsCase } from '../spec/types.ts';
import { handoutTypist } from './handout.ts';
import { givesValues, sharesCallee } from './revise-calls.ts';

export interface Session {
  /** The function whose docstring has it. */
  name: string | undefined;
  examples: { code: string; shown: string[]; hasEllipsis?: boolean }[];
}

const MAX_INPUTS = 100;

export function sessionsIn(text: string, isSourceFile: boolean): Session[] {
  const sessions: Session[] = [];
  let name: string | undefined;
  let open: (Session['examples'][number] & { indent: number }) | undefined;
  for (const whole of linesOf(text)) {
    const line = isSourceFile ? whole.replace(/(?:"{3}|'{3})\s*$/, '') : whole;
    const [, lead, code] = /^(\s*(?:[rR]?(?:"{3}|'{3}))?)>>> (.*\S.*)$/.exec(line) ?? [];
    if (isSourceFile && lead === undefined) name = /^\s*(?:async )?(?:def|class) (\w+)/.exec(line)?.[1] ?? name;
    const rest = line.slice(Math.min(open?.indent ?? 0, line.length - line.trimStart().length)).trimEnd();
    if (code !== undefined) {
      open = {
        code: code.replace(/\s*# *doctest:.*/, '').trimEnd(),
        shown: [],
        hasEllipsis: code.includes('+ELLIPSIS'),
        indent: lead?.search(/\S|$/) ?? 0,
      };
      if (sessions.length === 0 || sessions.at(-1)?.name !== name) sessions.push({ name, examples: [] });
      sessions.at(-1)?.examples.push(open);
    } else if (rest === '' || rest === '>>>' || /^(?:```|~~~)/.test(rest)) {
      open = undefined;
    } else if (open && open.shown.length === 0 && /^\.\.\.(?: |$)/.test(rest)) {
      open.code = `${open.code}\n${rest.slice(4)}`.trimEnd();
    } else {
      open?.shown.push(rest === '<BLANKLINE>' ? '' : rest);
    }
    if (line !== whole) open = undefined;
  }
  return sessions;
}

/** The case that expects just what the session shows. With no reference, a last line that is a literal is the value. */
export async function caseOf({ examples }: Session, base: CallsCase, program: Program | undefined): Promise<CallsCase> {
  const withText = (lines: string[]) => ({ text: textOf(lines), file: base.transcript?.file ?? '', firstLine: 1 });
  const transcript = withText(examples.flatMap(({ code }) => codeLines(code)));
  const bareCalls: CallsCase = { ...base, credit: 'parts', transcript };
  const input: string[] = [];
  let made: ReadonlyMap<number, CallRun> = new Map();
  while (program && input.length < MAX_INPUTS) {
    made = (await runAndJudge({ ...bareCalls, input }, program)).run?.report?.calls ?? new Map();
    const [index = -1, starved] = [...made].find(([, { sentEnd }]) => sentEnd) ?? [];
    const next = starved && nextInput(starved, examples[index]?.shown ?? []);
    if (next === undefined) break;
    input.push(next);
  }
  const notation = adapterOf(base)?.notation ?? {};
  const printing = examples.filter((_, index) => made.get(index)?.printed.trim());
  const lines = examples.flatMap(({ code, shown, hasEllipsis }, index) => {
    const result = made.get(index)?.result;
    const isNone = shown.length === 0 && result?.kind === 'returned' && givesValues(code, examples, made);
    const expected = expectedLines(isNone ? ['None'] : shown, isNone ? undefined : made.get(index), notation);
    if (made.get(index)?.printed === '' && sharesCallee(code, printing)) expected.unshift(NOTHING);
    // A session would have shown any value.
    const isCall = result ? result.kind === 'returned' : /^[\w.]+\(/.test(code) && !/\S/.test(shown.join(''));
    if (isCall && !code.startsWith('print(') && !/^(?:=>|!!) /.test(expected.at(-1) ?? ''))
      expected.push(`=> ${NOTHING}`);
    return [...codeLines(code), ...expected.map((line) => (hasEllipsis ? line.replaceAll('...', '{{any}}') : line))];
  });
  return { ...base, input, transcript: withText(lines) };
}

function nextInput({ printed, typed }: CallRun, shown: readonly string[]): string | undefined {
  const { next } = handoutTypist(textOf(shown), true);
  const places = [...typed, endOf(printed)];
  const answer = places.map((place, index) => next(index, () => cutAt(printed, place))).at(-1);
  return typeof answer === 'string' ? answer : undefined;
}

function expectedLines(shown: readonly string[], made: CallRun | undefined, notation: Notation): string[] {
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
  const written = oneLine(textOf(shown.slice(count)));
  // A session may shorten an array, draws a table, and shows an object's line breaks as they are.
  const isDrawn =
    value &&
    ('columns' in value ||
      (value.text.includes('array(') && written.includes('...')) ||
      leavesOf(value).some(({ type, text }) => type === 'object' && text.startsWith('<object "')));
  // A named tuple or a Counter shows its class, and is compared as the plain value that it equals.
  const showsClass =
    value &&
    ('items' in value || value.type === 'map') &&
    /^\w+\(/.test(written) &&
    parseValue(written, notation).type === 'object';
  return [...asPrinted(shown.slice(0, count)), `=> ${showsClass || isDrawn ? value.text : written}`];
}
