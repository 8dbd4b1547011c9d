import { causeInWords } from '../../src/results/explain.ts';

/** From student id → the text of their one file. */
export const classWith = (file, programs) =>
  Object.fromEntries(Object.entries(programs).map(([id, text]) => [`class/${id}/${file}`, text]));

/** The causes of one case, in words. */
export const told = ({ cases }, index = 0) => (cases[index].causes ?? []).map(causeInWords);

/** A C program whose first line of its own is the fourth. */
export const main = (...lines) =>
  ['#include <stdio.h>', '#include <stdlib.h>', 'int main(void) {', ...lines, 'return 0; }\n'].join('\n');

export const READ = 'int n = 0; scanf("%d", &n);';
