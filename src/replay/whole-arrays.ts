// Where NumPy or pandas has printed "..." for the middle of something, the case is run again and they print all of it.
// That is not done from the start, since a table that is printed only for debugging could pass the output limit.

import { showsShortenedArray } from '../compare/shortened.ts';
import type { Judged } from '../judge/outcome.ts';
import { type Case, expectedTextsOf, withEachRun } from '../spec/types.ts';

export async function withWholeArrays(testCase: Case, run: (testCase: Case) => Promise<Judged>): Promise<Judged> {
  const first = await run(testCase);
  const { transcript, verdict } = first.outcome;
  const printed = [...(first.run?.report?.calls.values() ?? [])].map((call) => call.printed);
  // A call that passes may have yet to be recorded.
  const mayCount = testCase.kind === 'calls' || (testCase.kind !== 'tests' && verdict !== 'passed');
  const isShortened = !testCase.printsWhole && [transcript, ...printed].some(showsShortenedArray);
  if (!mayCount || !isShortened || expectsShortened(testCase)) return first;
  const second = await run(printingWhole(testCase));
  return verdict === 'passed' && second.outcome.verdict !== 'passed' ? first : second;
}

export function printingWhole(testCase: Case): Case {
  return withEachRun(testCase, () => ({ printsWhole: true }));
}

/** As a sample from a handout may. */
export function expectsShortened(testCase: Case): boolean {
  return expectedTextsOf(testCase).some(({ text }) => showsShortenedArray(text));
}
