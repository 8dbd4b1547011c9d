import { once } from '../base/once.ts';
import { type Case, withEachRun } from '../spec/types.ts';

/**
 * A student may calculate in another order than the reference does, so the last digits of a long decimal do not count.
 * For a program's own maintainer, a change in them is news.
 */
export const forSubmission = once((testCase: Case): Case => {
  if (testCase.kind === 'tests') return { ...testCase, isForSubmission: true };
  return withEachRun(testCase, ({ compare }) => ({ compare: { ...compare, rounding: 'expected' } }));
});
