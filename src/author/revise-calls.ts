// The calls of a case, with what the reference printed and returned filled in. A call that is checked and still passes
// stays as it was written.

import { linesOf, textOf } from '../base/transcript.ts';
import type { Call } from '../compare/calls-text.ts';
import { escapePrinted, isChecked } from '../compare/calls-text.ts';
import { asText, type CompareOptions } from '../compare/options.ts';
import { escapeLine } from '../compare/pattern.ts';
import { revise } from '../compare/revise.ts';
import { parseValue } from '../compare/values/literal.ts';
import { faultOf, isNothing, raisedInWords } from '../judge/call-faults.ts';
import { whyNothingRan } from '../judge/kinds/calls.ts';
import type { CallRun } from '../judge/marks.ts';
import type { CaseRun } from '../judge/outcome.ts';
import type { CallAdapter } from '../languages/call-adapter.ts';
import { adapterOf, callsOf } from '../spec/kinds/calls.ts';
import type { CallsCase } from '../spec/types.ts';

export function reviseCalls(testCase: CallsCase, run: CaseRun): string | { refusal: string } {
  const adapter = adapterOf(testCase);
  const { report } = run;
  if (!adapter || !report) return { refusal: 'The calls could not be made.' };
  const blocker = whyNothingRan(testCase, run, report);
  if (blocker) return { refusal: `${blocker.message} ${blocker.log ?? ''}`.trim() };

  const lines = linesOf(testCase.transcript?.text ?? '');
  for (const [index, call] of [...callsOf(testCase).entries()].reverse()) {
    const made = report.calls.get(index);
    const fault = faultOf(call, made, { testCase, adapter, report, failedBefore: [] });
    if (!made || (fault && !fault.isRecordable)) return { refusal: fault?.message ?? '' };
    if (!fault && isChecked(call)) continue;
    const firstAfterCode = call.line + call.code.split('\n').length;
    const oldResult = call.result && lines[call.result.line - 1];
    const result = fault?.printed ? oldResult : resultLine(call, made, adapter);
    const revised = [...printedLines(call, made, testCase.compare), ...(result ? [result] : [])];
    lines.splice(firstAfterCode - 1, call.lastLine + 1 - firstAfterCode, ...revised);
  }
  return textOf(lines);
}

/** A call that was given a result and no printed lines is meant to print what it likes. */
function printedLines(call: Call, { printed, typed }: CallRun, options: CompareOptions): string[] {
  if (call.result && !call.printed) return [];
  return linesOf(revise(call.printed?.text ?? '', { transcript: printed, typed }, asText(options))).map(escapePrinted);
}

export function resultLine(
  call: Pick<Call, 'result'>,
  { result }: CallRun,
  { notation }: CallAdapter,
): string | undefined {
  if (result.kind === 'raised') {
    const keepsMessage = call.result && 'exception' in call.result && call.result.message !== undefined;
    return `!! ${keepsMessage ? escapeLine(raisedInWords(result)) : result.types[0]}`;
  }
  const value = result.kind === 'returned' ? parseValue(result.literal, notation) : undefined;
  return value && (call.result || !isNothing(value)) ? `=> ${escapeLine(value.text)}` : undefined;
}
