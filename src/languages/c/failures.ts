import type { Failures } from '../language.ts';

/** C++'s too. */
export const cFailures: Failures = {
  compilerError: /\berror: (.+)$|(undefined reference to .+)$/,
  outOfMemory: /std::bad_alloc/,
};
