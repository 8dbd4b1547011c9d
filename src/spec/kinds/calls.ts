import { isGlob } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { once } from '../../base/once.ts';
import { quote } from '../../base/text/visible.ts';
import { type Call, parseCalls } from '../../compare/calls-text.ts';
import { type CallAdapter, isStatement } from '../../languages/call-adapter.ts';
import { LANGUAGES, languageOf, languagesInWords } from '../../languages/index.ts';
import { asCalls } from '../../languages/python/doctests.ts';
import { key } from '../keys/key.ts';
import { expectedText, filled, oneOrMany } from '../keys/values.ts';
import { type CallsCase, type Case, type Expected, suiteOf, type TestsCase } from '../types.ts';
import type { CaseKind } from './build.ts';

export const callsKind: CaseKind<CallsCase> = {
  keys: {
    calls: key({
      schema: expectedText.describe(
        'Function calls to make, each after `>>> ` and followed by what it prints, and by `=> value` or `!! Exception`. Give them as text, or as `{ file: PATH }`.',
      ),
      read: (written, _, { keys, reader }) => ({ transcript: reader.expected(written, keys) }),
      write: ({ transcript }, references) => transcript && references.expected(transcript),
    }),
    defines: key({
      schema: oneOrMany(filled.regex(/^\w+$/, "Write just the function's name, as in strlen.")).describe(
        "The functions of the calls that must be the student's own, and not a library's. Default: those that the reference defines.",
      ),
      read: (defines): Partial<CallsCase> => ({ defines }),
      write: ({ defines }) => defines,
    }),
  },
  refuses: ['terminal', 'signal', 'absent', 'run', 'args', 'exit', 'end', 'stderr', 'judge'],

  // What the top of the spec says of a whole program is not meant for calls.
  start: (common) => ({
    ...common,
    kind: 'calls',
    args: [],
    exit: 0,
    end: 'exit',
    stderr: undefined,
    judge: undefined,
  }),

  complete(started, written, { keys, reader, required }) {
    const named = started.module ?? required?.[0];
    const testCase = { ...started, module: named && scriptName(named) };
    const { module, transcript } = testCase;
    const adapter = module && !isGlob(module) ? adapterOf(testCase) : undefined;
    if (!adapter) {
      const cause = module
        ? `${quote(module)} is not one file of ${languagesInWords(LANGUAGES, 'or')}`
        : 'Nothing says which file has these functions';
      reader.report(
        [...keys, written.module ? 'module' : 'calls'],
        `${cause}. Name it with "module", as in "module: lab.py".`,
        'key',
      );
    }
    if (!transcript) return testCase;
    const { calls, mistakes } = parseCalls(transcript.text);
    for (const { code, result } of calls) {
      if (!adapter?.hasSemicolons || !result || !('value' in result) || !isStatement(code)) continue;
      mistakes.push({
        line: result.line,
        message: 'A statement has no value. Take the ";" off the call above, or remove this line.',
      });
    }
    for (const { line, message } of mistakes) reader.reportIn(transcript, line, message);
    return testCase;
  },
};

/** Compiling is slow, so cases share it. A hidden case's code must not be where a visible one could read it. */
export function withBatches(cases: readonly Case[]): Case[] {
  const batches = new Map<string, string[][]>();
  return cases.map((each) => {
    if (each.kind !== 'calls' || each.doctests) return each;
    const key = JSON.stringify([each.module, each.hidden, each.files]);
    const batch = batches.get(key) ?? [];
    batches.set(key, batch);
    batch.push(callsOf(each).map(({ code }) => code));
    return { ...each, batch: { cases: batch, index: batch.length - 1 } };
  });
}

const callsIn = once(({ text }: Expected) => parseCalls(text).calls);
const examplesIn = once(asCalls);

/** The same objects each time, so they can serve as keys. */
export function callsOf({ transcript, doctests }: CallsCase): Call[] {
  if (doctests) return examplesIn(doctests);
  return transcript ? callsIn(transcript) : [];
}

/** Undefined for a case that runs no code of ours. */
export function adapterOf(testCase: CallsCase | TestsCase): CallAdapter | undefined {
  return languageOf((testCase.kind === 'calls' ? testCase.module : suiteOf(testCase)?.file) ?? '')?.calls;
}
