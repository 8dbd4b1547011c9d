import { basename } from 'pathe';
import type { Language } from '../language.ts';
import { includingAdapter } from './calls.ts';
import { cGrammar } from './grammar.ts';

export const c: Language = {
  name: 'C',
  extensions: ['.c', '.h'],
  grammar: cGrammar,
  defaultProgram: 'gcc',
  isProgram: (program) => /^(?:gcc|cc|clang|musl-gcc)(?:-[\d.]+)?(?:\.exe)?$/.test(basename(program)),
  calls: includingAdapter({
    compiler: (words) => words.find(c.isProgram) ?? c.defaultProgram,
    runners: ['nim_marks.h', 'nim_values.h'],
    units: /\.c$/,
    standard: 'c11',
    driver: 'calls.c',
    guarded: (work) => work,
  }),
};
