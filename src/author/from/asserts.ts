// A script of bare asserts → calls. As a script it would stop at its first failure, and pass whoever ends it early.
import { textOf } from '../../base/text/transcript.ts';
import { codeLines } from '../../compare/calls-text.ts';
import { escapeLine } from '../../compare/pattern.ts';
import { faultOf } from '../../judge/call-faults.ts';
import { moduleName } from '../../languages/python/doctests.ts';
import type { Program } from '../../replay/program.ts';
import { runAndJudge } from '../../replay/run-case.ts';
import { adapterOf, callsOf } from '../../spec/kinds/calls.ts';
import { MAX_PYTHON_BYTES, placerFor, readCode, readPython } from '../../spec/read-python.ts';
import type { CallsCase } from '../../spec/types.ts';

export interface Script {
  calls: {
    code: string;
    value?: string;
    exception?: string;
    /** The assert's message. */
    note?: string;
    /** The same assert as one expression, which is true. */
    whole?: string;
  }[];
  leftOut: { line: number; reason: string }[];
}

/** `tasks` are the names that the reference defines. A script's own definitions of them are not copied. */
export function readAsserts(path: string, module: string, tasks: string[] | undefined, words: string[]): Script {
  const job = { text: readCode(path, MAX_PYTHON_BYTES), module: moduleName(module), tasks: tasks ?? null };
  const { calls = [], leftOut = [] } = readPython<Script>('nim_read_asserts.py', job, path, words);
  return { calls, leftOut: leftOut.map(placerFor(path, job.text)) };
}

export function checksAnything({ calls }: Script): boolean {
  return calls.some(({ value, exception }) => value ?? exception);
}

/** An object may equal a literal, as a Fraction does, and only the reference can show where one is returned. */
export async function callsText({ calls }: Script, base: CallsCase, program: Program | undefined): Promise<string> {
  const failing = async (some: Script['calls']) => {
    const testCase = { ...base, transcript: { text: textFor(some), file: '', firstLine: 1 } };
    const [adapter, report] = [adapterOf(base), program && (await runAndJudge(testCase, program)).run?.report];
    const context = adapter && report && { testCase, adapter, report, failedBefore: [] };
    return callsOf(testCase).map((call, index) => Boolean(context && faultOf(call, report.calls.get(index), context)));
  };
  const withWhole = (isChosen: (index: number) => boolean | undefined) =>
    calls.map((call, index) => (call.whole && isChosen(index) ? { ...call, code: call.whole, value: 'True' } : call));
  const first = await failing(calls);
  const second = first.includes(true) ? await failing(withWhole((index) => first[index])) : first;
  return textFor(withWhole((index) => first[index] && !second[index]));
}

function textFor(calls: Script['calls']): string {
  return textOf(
    calls.flatMap(({ code, value, exception, note }) => [
      ...codeLines(note ? `${code}  # ${note}` : code),
      ...(value ? [`=> ${escapeLine(value)}`] : []),
      ...(exception ? [`!! ${exception}`] : []),
    ]),
  );
}
