// What is wrong with one call, in words that a beginner knows. Unit tests share the part that is not about values.

import { linesOf, oneLine, promptOf } from '../base/text/transcript.ts';
import { quote, shorten } from '../base/text/visible.ts';
import { nearest } from '../base/text/words.ts';
import { type Call, NOTHING } from '../compare/calls-text.ts';
import { compare, type Mismatch, matches } from '../compare/compare.ts';
import { findValues } from '../compare/contains/contains.ts';
import { isAsShown } from '../compare/doctest.ts';
import { expectation } from '../compare/match.ts';
import { asText, type CompareOptions, ignoringLayout } from '../compare/options.ts';
import { valueDifference } from '../compare/values/difference.ts';
import { isNothing, type Notation, parseValue } from '../compare/values/literal.ts';
import type { CallAdapter } from '../languages/call-adapter.ts';
import { compilerErrorIn, showsFailure } from '../languages/failures.ts';
import { raised, type Trace } from '../languages/traces.ts';
import type { Verdict } from '../results/types.ts';
import type { Ending } from '../run/types.ts';
import type { CallsCase, Case } from '../spec/types.ts';
import { exampleFault } from './example-faults.ts';
import { explainEnding } from './explain.ts';
import { type CallRun, type CallsReport, returnedBy } from './marks.ts';
import { differenceIn } from './parts.ts';
import { differenceInWords } from './value-words.ts';

export interface CallFault {
  verdict: Verdict;
  message: string;
  /** Where it was raised. */
  log?: string | undefined;
  /** Set if it is the printed lines that differ. */
  printed?: Mismatch;
  /** What the call came to, by which a class's mistakes are grouped. */
  got?: string;
  trace?: Trace | undefined;
  /** The call came to an end that could be expected of it. */
  isRecordable?: boolean;
}

interface CallContext {
  testCase: CallsCase;
  adapter: CallAdapter;
  report: CallsReport;
  /** The calls before this one that failed. */
  failedBefore: readonly Call[];
}

type Raised = CallRun['result'] & { kind: 'raised' };

/** Undefined if the call passes. */
export function faultOf(call: Call, run: CallRun | undefined, context: CallContext): CallFault | undefined {
  if (!run) return { ...wrong(`${labelOf(call)} was not made, as the program had been stopped.`), got: '' };
  const fault = faultIn(call, run, context);
  return fault && { got: gotIn(run.result), trace: fault.log ? traceOf(run.result) : undefined, ...fault };
}

function faultIn(call: Call, run: CallRun, context: CallContext): CallFault | undefined {
  const { testCase, adapter } = context;
  const label = labelOf(call);
  const { result } = run;
  if (result.kind === 'not-compiled' && result.needs) {
    const { file, log } = result.needs;
    if (log === undefined) return { ...wrong(`${label} cannot be made: there is no ${file}.`), got: file };
    const cause = shorten(compilerErrorIn(log) ?? 'see the log', 300);
    const message = `${label} needs ${file}, which does not build: ${cause}.`;
    return { verdict: 'build-failed', message, log, got: cause };
  }
  if (call.example && run.shown && isAsShown(call.example, run.printed, run.shown.exception)) return undefined;
  const missing = missingIn(call, run, context);
  if (missing) return wrong(`${label} cannot be made: ${missing}`);
  // A call that never enters its function cannot be said to raise what is expected of that.
  if (result.kind === 'raised' && result.where === '' && showsFailure('wrongArguments', result.message)) {
    return wrong(`${label} does not fit the function's parameters: ${oneLine(result.message)}.`);
  }
  if (result.kind === 'not-compiled') {
    return wrong(`${label} does not compile: ${shorten(result.message, 300)}.`);
  }
  if (call.example && result.kind !== 'ended') return exampleFault(call.example, label, run, adapter.notation);
  const fault =
    result.kind === 'ended'
      ? endingFault(label, result.ending, testCase)
      : resultFault(call, run, adapter.notation, testCase.compare);
  if (run.sentEnd && (fault || testCase.endOfInput === false)) {
    const prompt = promptOf(run.printed).trim();
    return {
      verdict: 'wants-more-input',
      message: `${label} waited for input${prompt ? ` at ${quote(prompt)}` : ''}, and this case has no more for it.`,
    };
  }
  const found = fault ?? printedFault(call, run, testCase.compare);
  const isUnparsed = result.kind === 'raised' && showsFailure('syntaxError', result.types[0] ?? '');
  return found && { ...found, isRecordable: result.kind !== 'ended' && !isUnparsed };
}

/** What a call or a test came to, in the program's own words. */
export function gotIn(result: CallRun['result']): string {
  if (result.kind === 'returned') return shorten(result.literal, 200);
  if (result.kind === 'ended') return result.ending.kind === 'signalled' ? result.ending.signal : result.ending.kind;
  if (result.kind === 'done') return '';
  const [line = ''] = linesOf(result.message);
  return shorten(result.kind === 'raised' ? `${result.types[0]}: ${line}` : line, 300);
}

export function traceOf(result: CallRun['result']): Trace | undefined {
  return result.kind === 'raised' ? raised(gotIn(result), linesOf(result.where).reverse()) : undefined;
}

/** As a part of its case. */
export function nameOf({ code }: Call): string {
  return shorten(oneLine(code), 80);
}

/** In a sentence, where a comment at its end would be in the way. */
export function labelOf(call: Call): string {
  return nameOf({ ...call, code: call.code.replace(/ +# (?:doctest:.*|[^'"\n]*$)/gm, '') });
}

export function endingFault(label: string, ending: Ending, testCase: Case): CallFault {
  if (ending.kind === 'waiting') {
    return { verdict: 'wants-more-input', message: `${label} waited for input, and this case has no more for it.` };
  }
  if (ending.kind === 'exited') {
    return {
      verdict: 'crashed',
      message: `${label} ended the whole program (exit status ${ending.status}), and never returned.`,
    };
  }
  const verdict = ending.kind === 'signalled' || ending.kind === 'error' ? 'crashed' : ending.kind;
  return { verdict, message: `${label} never returned. ${explainEnding(verdict, { ending }, testCase)}` };
}

export function nearestInWords(name: string, { names, skipped }: CallsReport): string {
  const known = names?.() ?? [];
  const others = known.filter((each) => each !== name);
  const near = nearest(name, others);
  const maker = skipped.find(({ reason }) => reason.split(/[ ,]/).includes(name)) ?? (near ? undefined : skipped[0]);
  if (known.includes(name) && maker)
    return ` It may be made at ${maker.place}, which was skipped because ${maker.reason}.`;
  return near ? ` The nearest name in your code is "${near}".` : '';
}

function wrong(message: string): CallFault {
  return { verdict: 'wrong-output', message };
}

function missingIn({ code }: Call, { result }: CallRun, context: CallContext): string | undefined {
  const { adapter, report, failedBefore } = context;
  const isAtCall = result.kind === 'not-compiled' || (result.kind === 'raised' && result.where === '');
  const lacking = result.kind === 'not-compiled' ? result.lacking : undefined;
  if (lacking) return `your code does not define "${lacking}".${nearestInWords(lacking, report)}`;
  const name = isAtCall ? adapter.missingName(result.message) : undefined;
  if (name === undefined || !code.match(/\w+/g)?.includes(name)) return undefined;
  const maker = failedBefore.find((each) =>
    new RegExp(`\\b${name}\\b[^=(]*=(?!=)|\\w\\s+${name}\\s*[;({]`).test(each.code),
  );
  return maker
    ? `it needs "${name}", and ${labelOf(maker)} failed.`
    : `there is no "${name}".${nearestInWords(name, report)}`;
}

function resultFault(call: Call, run: CallRun, notation: Notation, options: CompareOptions): CallFault | undefined {
  const { result, printed } = run;
  const [label, wanted] = [labelOf(call), call.result];
  if (result.kind === 'raised') return raisedFault(call, result, options);
  if (!wanted) return undefined;
  const actual = returnedBy(run, notation);
  // `words` or `a[0]` is looked at, and not called.
  const [returned, toReturn] = call.code.includes('(') ? ['returned', 'return'] : ['is', 'be'];
  const did = `${label} ${returned} ${actual ? shorten(actual.text, 200) : 'nothing'}`;
  if ('exception' in wanted) {
    return wrong(`${did}, but should raise ${wanted.exception}.`);
  }

  if (wanted.value === NOTHING)
    return actual && !isNothing(actual) ? wrong(`${did}, but should return nothing.`) : undefined;

  const expected = parseValue(wanted.value, notation);
  const difference = actual && valueDifference(expected, actual, options);
  if (actual ? !difference : isNothing(expected)) return undefined;
  const sentences = [`${did}, but should ${toReturn} ${shorten(expected.text, 200)}.`];
  const asPrinted = 'content' in expected && expected.type === 'string' ? expected.content : expected.text;
  const printedIt =
    asPrinted.trim() !== '' && !findValues([asPrinted], { transcript: printed.slice(0, 20_000), typed: [] }, options);
  const printsInstead = (!actual || isNothing(actual)) && printedIt && !call.printed;
  if (printsInstead) sentences.push('It printed the value instead of returning it.');
  else if (difference) sentences.push(...differenceInWords(difference, notation, options));
  // Whoever prints the value and returns none has made another mistake than whoever just forgot it.
  return { ...wrong(sentences.join(' ')), got: `${gotIn(result)}${printsInstead ? ' >' : ''}` };
}

function raisedFault(call: Call, result: Raised, options: CompareOptions): CallFault | undefined {
  const [label, wanted] = [labelOf(call), call.result];
  const { types, message, where } = result;
  const [type = ''] = types;
  const did = `${label} ${showsFailure('exit', type) ? 'ended the whole program' : `raised ${raisedInWords(result)}`}`;
  const log = where || undefined;
  if (!wanted || 'value' in wanted) {
    const instead = wanted && wanted.value !== NOTHING ? `, but should return ${shorten(wanted.value, 200)}` : '';
    return {
      verdict: showsFailure('outOfMemory', type) ? 'out-of-memory' : 'crashed',
      message: `${did}${instead}.`,
      log,
    };
  }
  const lastName = (name: string) => name.split(/\.|::/).at(-1);
  // A slip does not pass for a parent type such as Exception.
  const kinds = showsFailure('slip', `${type}: ${message}`) ? [type] : types;
  const isType = wanted.exception === '{{any}}' || kinds.some((each) => lastName(each) === lastName(wanted.exception));
  if (!isType) return { verdict: 'wrong-output', message: `${did}, but should raise ${wanted.exception}.`, log };
  const said = { transcript: oneLine(message), typed: [] };
  if (wanted.message === undefined || matches(expectation(wanted.message, asText(options)), said)) return undefined;
  return wrong(`${did}, but its message should be ${quote(wanted.message)}.`);
}

export function raisedInWords({ types, message }: { types: string[]; message: string }): string {
  return [types[0], shorten(oneLine(message), 300)].filter(Boolean).join(': ');
}

function printedFault(call: Call, { printed, typed }: CallRun, options: CompareOptions): CallFault | undefined {
  if (!call.printed) return undefined;
  const actual = { transcript: printed, typed };
  const mismatch = compare(expectation(call.printed.text, asText(options)), actual);
  if (!mismatch) return undefined;
  if (call.printed.text === '') {
    const message = `${labelOf(call)} printed ${quote(oneLine(printed))}, but should print nothing.`;
    return { ...wrong(message), printed: mismatch, got: differenceIn(mismatch) };
  }
  const isLayout = matches(expectation(call.printed.text, ignoringLayout(asText(options))), actual);
  return {
    verdict: isLayout ? 'wrong-layout' : 'wrong-output',
    message: `In ${labelOf(call)}: ${mismatch.diagnosis}`,
    printed: mismatch,
    got: differenceIn(mismatch),
  };
}
