// The calls of a case, with what the reference printed and returned filled in. A call that is checked and still passes
// stays as it was written.

import { linesOf, textOf } from '../../base/text/transcript.ts';
import { type Call, escapePrinted, isChecked, NOTHING } from '../../compare/calls-text.ts';
import { asText, type CompareOptions, isBlank } from '../../compare/options.ts';
import { escapeLine } from '../../compare/pattern.ts';
import { revise } from '../../compare/revise.ts';
import { showsShortenedArray } from '../../compare/shortened.ts';
import { leavesOf } from '../../compare/values/arrays.ts';
import { isNothing, type Notation } from '../../compare/values/literal.ts';
import { faultOf, labelOf, raisedInWords } from '../../judge/call-faults.ts';
import { whyNothingRan } from '../../judge/kinds/calls.ts';
import { type CallRun, returnedBy } from '../../judge/marks.ts';
import { withNamesFrom } from '../../judge/names.ts';
import type { CaseRun } from '../../judge/outcome.ts';
import { showsFailure } from '../../languages/failures.ts';
import { adapterOf, callsOf } from '../../spec/kinds/calls.ts';
import type { CallsCase } from '../../spec/types.ts';

// How runners show what has no text of its own, before any quoted text.
const SAYS_NOTHING = /(?<=^=> [^'"]{0,200})<(?:a pointer|a value too large|\w+ object|[\w.:]+ object>)[^,\]]*/;
// An ellipsis that stands for items, and not one that ends a sentence.
const LEAVES_OUT = /(?:[\s,[({]|\\n)(?:\.{3}|…)(?:[\s,\])}]|\\n)|\w\.{3}\w/;

export function reviseCalls(testCase: CallsCase, run: CaseRun): string | { refusal: string } {
  const adapter = adapterOf(testCase);
  const { report } = run;
  if (!adapter || !report) return { refusal: 'The calls could not be made.' };
  const blocker = whyNothingRan(testCase, run, report);
  if (blocker) return { refusal: `${blocker.message} ${blocker.log ?? ''}`.trim() };

  const lines = linesOf(testCase.transcript?.text ?? '');
  const filled = callsOf(withNamesFrom(testCase, run));
  const printing = callsOf(testCase).filter(
    (call, index) => (call.printed || !call.result) && !isBlank(report.calls.get(index)?.printed ?? ''),
  );
  for (const [index, call] of [...callsOf(testCase).entries()].reverse()) {
    const made = report.calls.get(index);
    const fault = faultOf(filled[index] ?? call, made, { testCase, adapter, report, failedBefore: [] });
    if (!made || (fault && !fault.isRecordable)) return { refusal: fault?.message ?? '' };
    const mustBeSilent = isBlank(made.printed) && (call.printed !== undefined || sharesCallee(call.code, printing));
    if (!fault && (isChecked(call) || call.result) && (call.printed || !mustBeSilent)) continue;
    const raised = made.result.kind === 'raised' ? raisedInWords(made.result) : '';
    if (showsFailure('outOfMemory', raised) || showsFailure('outOfStack', raised)) {
      return {
        refusal: `${labelOf(call)} runs out of memory or stack (${raised}), and a better program would not. Give it a smaller argument, or improve the reference.`,
      };
    }
    const firstAfterCode = call.line + call.code.split('\n').length;
    const oldResult = call.result && lines[call.result.line - 1];
    const result =
      fault?.printed || (!fault && call.result)
        ? oldResult
        : resultLine(call, made, adapter.notation, givesValues(call.code, callsOf(testCase), report.calls));
    const [blank] = SAYS_NOTHING.exec(result ?? '') ?? [];
    if (blank) {
      return {
        refusal: `${labelOf(call)} gives ${blank}, which says nothing of its content. Check its fields instead, or make a list of it.`,
      };
    }
    const printed = mustBeSilent ? [NOTHING] : printedLines(call, made, testCase.compare);
    const value = result === oldResult ? undefined : returnedBy(made, adapter.notation);
    const isShortened = value && leavesOf(value).some(({ type, text }) => type === 'object' && LEAVES_OUT.test(text));
    if (isShortened || showsShortenedArray(textOf(printed))) {
      return {
        refusal: `${labelOf(call)} gives a text that has "..." for a part of its content. Check its fields instead, or make a list of it. If that text is the task, check it as a string.`,
      };
    }
    const revised = [...printed, ...(result ? [result] : [])];
    lines.splice(firstAfterCode - 1, call.lastLine + 1 - firstAfterCode, ...revised);
  }
  return textOf(lines);
}

/** A call that was given a result and no printed lines is meant to print what it likes. */
function printedLines(call: Call, { printed, typed }: CallRun, options: CompareOptions): string[] {
  if (call.result && !call.printed) return [];
  return linesOf(revise(call.printed?.text ?? '', { transcript: printed, typed }, asText(options))).map(escapePrinted);
}

/**
 * Whether the function of this call returns something in another of them. If so, returning nothing is an answer to check.
 * If not, it would be a part that an empty function passes.
 */
function givesValues(code: string, calls: readonly { code: string }[], made: ReadonlyMap<number, CallRun>): boolean {
  return calls.some((other, index) => {
    const value = sharesCallee(code, [other]) ? returnedBy(made.get(index), {}) : undefined;
    return value !== undefined && !isNothing(value);
  });
}

/** Whether one of the others calls the same function or method as this code does. */
export function sharesCallee(code: string, others: readonly { code: string }[]): boolean {
  const callee = (text: string) => /(?<![\w$])([\w$]+)\s*\(/.exec(text)?.[1] ?? text;
  return others.some((other) => callee(other.code) === callee(code));
}

function resultLine(call: Call, made: CallRun, notation: Notation, isNothingAnAnswer: boolean): string | undefined {
  const { result } = made;
  if (result.kind === 'raised') {
    const keepsMessage = call.result && 'exception' in call.result && call.result.message !== undefined;
    return `!! ${keepsMessage ? escapeLine(raisedInWords(result)) : result.types[0]}`;
  }
  const value = returnedBy(made, notation);
  return value && (call.result || isNothingAnAnswer || !isNothing(value)) ? `=> ${escapeLine(value.text)}` : undefined;
}
