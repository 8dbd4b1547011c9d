import type { Failures } from '../language.ts';

export const cFailures: Failures = {
  compilerError: /\berror: (.+)$|(undefined reference to .+)$/,
};
