// Where NumPy or pandas has printed "..." for the middle of something, the case is run again and they print all of it.
// That is not done from the start, since a table that is printed only for debugging could pass the output limit.

import { showsShortenedArray } from '../compare/shortened.ts';
import { type Judged, neverRan } from '../judge/outcome.ts';
import { type Case, doctestFileOf, expectedTextsOf, withEachRun } from '../spec/types.ts';

const SHORTENED =
  'The expected text has "..." for a part of an array or table. Write all of it out, or give the spec a "solution" and run `nim test --update`.';

export async function withWholeArrays(testCase: Case, run: (testCase: Case) => Promise<Judged>): Promise<Judged> {
  const first = await run(testCase);
  const { transcript, verdict } = first.outcome;
  if (testCase.isForSubmission && verdict === 'passed' && expectsShortened(testCase)) {
    // Only another run shows whether the dots are the program's own. If not, nothing says what they stand for.
    const isOwn = (await run(printingWhole(testCase))).outcome.verdict === 'passed';
    return isOwn ? first : { ...first, outcome: neverRan('error', SHORTENED) };
  }
  const printed = [...(first.run?.report?.calls.values() ?? [])].map((call) => call.printed);
  // A call that passes may have yet to be recorded.
  const mayCount = testCase.kind === 'calls' || (testCase.kind !== 'tests' && verdict !== 'passed');
  const isShortened = !testCase.printsWhole && [transcript, ...printed].some(showsShortenedArray);
  if (!mayCount || doctestFileOf(testCase) || !isShortened || expectsShortened(testCase)) return first;
  const second = await run(printingWhole(testCase));
  return verdict === 'passed' && second.outcome.verdict !== 'passed' ? first : second;
}

export function printingWhole(testCase: Case): Case {
  return withEachRun(testCase, () => ({ printsWhole: true }));
}

/** As a sample from a handout may. A doctest is taken at its word. */
export function expectsShortened(testCase: Case): boolean {
  return !doctestFileOf(testCase) && expectedTextsOf(testCase).some(({ text }) => showsShortenedArray(text));
}
