// The calls are written out as they went, in the form in which they are expected, and each is judged by itself.

import { groupBy } from '../../base/group-by.ts';
import { linesOf, oneLine, type Typed, textOf } from '../../base/text/transcript.ts';
import { shorten } from '../../base/text/visible.ts';
import { type Call, codeLines, isChecked } from '../../compare/calls-text.ts';
import { type Difference, MAX_DIFFERENCES, type NumberedLine } from '../../compare/compare.ts';
import { showsShortenedArray } from '../../compare/shortened.ts';
import { leavesOf } from '../../compare/values/arrays.ts';
import { isNothing, parseValue } from '../../compare/values/literal.ts';
import type { CallAdapter } from '../../languages/call-adapter.ts';
import { type CaseMismatch, type CasePart, type Outcome, TRACE } from '../../results/types.ts';
import { isSuccess } from '../../run/types.ts';
import { adapterOf, callsOf } from '../../spec/kinds/calls.ts';
import type { CallsCase, Case } from '../../spec/types.ts';
import { type CallFault, endingFault, faultOf, labelOf, nameOf, raisedInWords } from '../call-faults.ts';
import { errorTail } from '../explain.ts';
import { type CallsReport, returnedBy } from '../marks.ts';
import { type CaseRun, neverRan, observed } from '../outcome.ts';
import { chargedToLast, fileParts } from '../parts.ts';

const UNREADABLE = 'The code cannot be loaded, so nothing was called. Start with this error.';
const TRACEBACK = ['Traceback (most recent call last):', '    ...'];
const MAX_PRINTED_LINES = 200;

export function judgeCalls(testCase: CallsCase, run: CaseRun): Outcome {
  const { report = { calls: new Map(), skipped: [] } } = run;
  const adapter = adapterOf(testCase);
  const blocker = whyNothingRan(testCase, run, report);
  if (blocker || !adapter) return blocker ?? neverRan('error', 'The case names no module to call.');

  const calls = callsOf(testCase);
  const shortened = calls.find(({ result }) => result && 'value' in result && isShortened(result.value, adapter));
  if (shortened) {
    const message = `The array that ${labelOf(shortened)} should return has "..." for some of its items. Record all of them with \`nim test --update\`.`;
    return { ...observed(run), verdict: 'error', message };
  }
  const faults = new Map<Call, CallFault>();
  for (const [index, call] of calls.entries()) {
    const isPassedOver = !report.calls.has(index) && [...faults.keys()].some((each) => sharesDocstring(each, call));
    if (isPassedOver) continue;
    const fault = faultOf(call, report.calls.get(index), {
      testCase,
      adapter,
      report,
      failedBefore: [...faults.keys()],
    });
    if (fault) faults.set(call, fault);
  }
  const written = writeOut(testCase, report, adapter);
  const parts = partsOf(calls, faults);
  const { parts: files, wrongFile } = fileParts(testCase, run);
  const outcome = {
    ...observed({ ...run, transcript: textOf(written.lines), typed: written.typed }),
    skipped: report.skipped.length > 0 ? report.skipped : undefined,
    parts: [...parts, ...files],
  };

  const [first] = faults;
  if (!first) {
    return wrongFile ? { ...outcome, verdict: 'wrong-output', mismatch: wrongFile } : { ...outcome, verdict: 'passed' };
  }
  const gravest = [...faults.values()].find(({ verdict }) => verdict !== 'wrong-layout');
  const all = [...faults].slice(0, MAX_DIFFERENCES).map(([call, fault]) => written.differenceOf(call, fault));
  const [top] = all;
  const differences = all.filter(({ expected, actual }) => expected ?? actual);
  const mismatch: CaseMismatch = {
    in: 'transcript',
    diagnosis: first[1].message,
    differences,
    agreedLines: top?.actual ? top.actual.line - 1 : (written.places.get(first[0])?.end ?? 0),
    expectedLine: top?.expected?.line ?? first[0].line,
  };
  return {
    ...outcome,
    // A call that expects nothing is no part, and yet it may be the only one that fails.
    parts: chargedToLast(outcome.parts, first[1].message, first[1].got),
    verdict: gravest?.verdict ?? (wrongFile ? 'wrong-output' : 'wrong-layout'),
    mismatch,
    log: first[1].log,
  };
}

/** Each docstring, or else each call that expects something. */
function partsOf(calls: readonly Call[], faults: ReadonlyMap<Call, CallFault>): CasePart[] {
  const partOf = (name: string, own: readonly Call[]) => {
    const fault = own.map((call) => faults.get(call)).find(Boolean);
    return {
      name,
      passed: !fault,
      message: fault?.message,
      got: fault?.got,
      ...(fault?.trace && { [TRACE]: fault.trace }),
    };
  };
  const docstrings = groupBy(calls, ({ example }) => example?.docstring ?? '');
  if (!docstrings.has('')) return [...docstrings].map(([name, own]) => partOf(name, own));
  return (calls.some(isChecked) ? calls.filter(isChecked) : calls).map((call) => partOf(nameOf(call), [call]));
}

/** A docstring is given up once an example has taken the process down. */
function sharesDocstring(one: Call, other: Call): boolean {
  return Boolean(one.example?.docstring) && one.example?.docstring === other.example?.docstring;
}

/** The outcome, if the module could not be loaded. */
export function whyNothingRan(testCase: Case, run: CaseRun, report: CallsReport): Outcome | undefined {
  const { unreadable, calls, skipped } = report;
  if (unreadable) return neverRan('build-failed', UNREADABLE, unreadable);
  const anyRan = [...calls.values()].some(({ result }) => result.kind !== 'not-compiled');
  if (anyRan || (calls.size > 0 && isSuccess(run.ending))) return undefined;
  const { verdict, message } = endingFault('Loading the code', run.ending, testCase);
  return { ...observed(run), verdict, message, log: errorTail(run, undefined), skipped };
}

function isShortened(expected: string, { notation }: CallAdapter): boolean {
  if (!expected.includes('...')) return false;
  const value = parseValue(expected, notation);
  return (
    showsShortenedArray(expected) &&
    leavesOf(value).some(({ type, text }) => type === 'object' && /^\.{3}$|rows x|Length:/.test(text))
  );
}

function writeOut(testCase: CallsCase, report: CallsReport, { notation }: CallAdapter) {
  const lines: string[] = [];
  const allTyped: Typed[] = [];
  // For each call, the numbers of the lines after which its printed ones begin, and with which it ends.
  const places = new Map<Call, { start: number; end: number; hasResult: boolean }>();
  for (const [index, call] of callsOf(testCase).entries()) {
    const { printed = '', typed = [], result, shown } = report.calls.get(index) ?? {};
    const start = lines.push(...codeLines(call.code));
    // A flood in one call must not push the others out of what is stored.
    const own = linesOf(printed).slice(0, MAX_PRINTED_LINES + linesOf(call.printed?.text ?? '').length);
    lines.push(...own.map((line) => shorten(line, 1000)));
    allTyped.push(...typed.map((each) => ({ ...each, line: each.line + start })));
    const before = lines.length;
    const value = returnedBy(report.calls.get(index), notation);
    if (value && (call.result || !isNothing(value))) lines.push(`=> ${shorten(value.text, 2000)}`);
    if (result?.kind === 'raised')
      lines.push(...(shown ? [...TRACEBACK, shorten(oneLine(shown.exception), 300)] : [`!! ${raisedInWords(result)}`]));
    places.set(call, { start, end: lines.length, hasResult: lines.length > (shown ? start : before) });
  }

  function differenceOf(call: Call, { printed }: CallFault): Difference {
    const { start = 0, end = 0, hasResult = false } = places.get(call) ?? {};
    const [inPrinted] = printed?.differences ?? [];
    if (inPrinted) {
      const shifted = (side: NumberedLine | null, by: number) => side && { ...side, line: side.line + by };
      return {
        expected: shifted(inPrinted.expected, (call.printed?.line ?? 1) - 1),
        actual: shifted(inPrinted.actual, start),
      };
    }
    const lineIn = (all: readonly string[], line: number) => ({ line, text: shorten(all[line - 1] ?? '', 200) });
    const wanted = call.result ?? (call.example && call.printed);
    return {
      expected: wanted ? lineIn(linesOf(testCase.transcript?.text ?? ''), wanted.line) : null,
      actual: hasResult ? lineIn(lines, end) : null,
    };
  }
  return { lines, typed: allTyped, places, differenceOf };
}
