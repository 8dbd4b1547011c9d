import { once } from '../base/once.ts';
import { asksForEpsilon } from '../compare/rounding.ts';
import { type Case, expectedTextsOf, withEachRun } from '../spec/types.ts';

/**
 * A student may calculate in another order than the reference does, so the last digits of a long decimal do not count.
 * For a program's own maintainer, a change in them is news.
 */
export const forSubmission = once((testCase: Case): Case => {
  const meansResidues = asksForEpsilon(
    [testCase.name, ...expectedTextsOf(testCase).map(({ text }) => text)].join('\n'),
  );
  return withEachRun(testCase, ({ compare }) => ({
    isForSubmission: true,
    compare: { ...compare, rounding: 'expected', meansResidues },
  }));
});
