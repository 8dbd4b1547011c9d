import { once } from '../base/once.ts';
import type { Case } from '../spec/types.ts';

export const forSubmission = once(
  (testCase: Case): Case => (testCase.kind === 'tests' ? { ...testCase, isForSubmission: true } : testCase),
);
