import { basename, extname } from 'pathe';
import { isPython } from '../base/command.ts';
import { listOf } from '../base/text/words.ts';
import { includingAdapter } from './c/calls.ts';
import { C_UNIT } from './c/endings.ts';
import { cGrammar } from './c/grammar.ts';
import { cppGrammar } from './cpp/grammar.ts';
import { javaCalls } from './java/calls.ts';
import { javaGrammar } from './java/grammar.ts';
import { javascriptCalls } from './javascript/calls.ts';
import { javascriptGrammar } from './javascript/grammar.ts';
import type { Language } from './language.ts';
import { pythonCalls } from './python/calls.ts';
import { pythonGrammar } from './python/grammar.ts';
import { syntaxCheck } from './python/syntax-check.ts';

export const PYTHON: Language = {
  name: 'Python',
  extensions: ['.py'],
  grammar: pythonGrammar,
  defaultProgram: 'python3',
  isProgram: isPython,
  syntaxCheck,
  calls: pythonCalls,
};

const java: Language = {
  name: 'Java',
  extensions: ['.java'],
  grammar: javaGrammar,
  defaultProgram: 'javac',
  isProgram: (program) => /^javac?(?:\.exe)?$/.test(basename(program)),
  calls: javaCalls,
};

const c: Language = {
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

const cpp: Language = {
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.hpp'],
  grammar: cppGrammar,
  defaultProgram: 'g++',
  isProgram: (program) => /^(?:g|c|clang)\+\+(?:-[\d.]+)?(?:\.exe)?$/.test(basename(program)),
  calls: includingAdapter({
    compiler: (words) => words.find(cpp.isProgram) ?? cpp.defaultProgram,
    runners: ['nim_marks.h', 'nim_values.hpp'],
    units: C_UNIT,
    standard: 'c++11',
    driver: 'calls.cpp',
    guarded: (work) => `try { ${work} } catch (...) { nim_raised(); }`,
  }),
};

const javascript: Language = {
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  grammar: javascriptGrammar,
  defaultProgram: 'node',
  isProgram: (program) => /^node(?:js)?(?:\.exe)?$/.test(basename(program)),
  calls: javascriptCalls,
};

export const C_FAMILY: readonly Language[] = [c, cpp];
export const LANGUAGES: readonly Language[] = [PYTHON, java, c, cpp, javascript];

/** C and C++ share `.h`, so the program's other files decide. */
export function languageAmong(fileName: string, others: readonly string[]): Language | undefined {
  const isCppHeader = extname(fileName) === '.h' && others.some((name) => languageOf(name) === cpp);
  return isCppHeader ? cpp : languageOf(fileName);
}

export function languageOf(fileName: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.includes(extname(fileName)));
}

export function languagesInWords(languages: readonly Language[], conjunction: 'and' | 'or'): string {
  const names = languages.map(({ name }) => name);
  return listOf(names, conjunction);
}
