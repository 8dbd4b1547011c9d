import type { Cause } from '../cause.ts';

export const JAVA_CAUSES: Cause[] = [
  {
    code: 'class-name',
    files: /\.java$/i,
    source: /\bpackage\s+[\w.]+\s*;|\bclass\s+\w+/g,
    // A program that stopped also brings up whatever we did to its files, so our renaming is never put down to the student.
    applies: ({ stopped, said }) =>
      !!stopped && /Could not find or load main class|should be declared in a file named/.test(said),
  },
];
