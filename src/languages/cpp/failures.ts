import type { Failures } from '../language.ts';

export const cppFailures: Failures = {
  outOfMemory: /std::bad_alloc/,
};
