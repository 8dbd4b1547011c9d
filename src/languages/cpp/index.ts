import { basename } from 'pathe';
import { includingAdapter } from '../c/calls.ts';
import type { Language } from '../language.ts';
import { cppGrammar } from './grammar.ts';

export const cpp: Language = {
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.hpp'],
  grammar: cppGrammar,
  defaultProgram: 'g++',
  isProgram: (program) => /^(?:g|c|clang)\+\+(?:-[\d.]+)?(?:\.exe)?$/.test(basename(program)),
  calls: includingAdapter({
    compiler: (words) => words.find(cpp.isProgram) ?? cpp.defaultProgram,
    runners: ['nim_marks.h', 'nim_values.hpp'],
    units: /\.(?:cpp|cc|cxx)$/,
    standard: 'c++11',
    driver: 'calls.cpp',
    guarded: (work) => `try { ${work} } catch (...) { nim_raised(); }`,
  }),
};
