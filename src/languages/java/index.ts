import { basename } from 'pathe';
import type { Language } from '../language.ts';
import { javaCalls } from './calls.ts';
import { javaGrammar } from './grammar.ts';

export const java: Language = {
  name: 'Java',
  extensions: ['.java'],
  grammar: javaGrammar,
  defaultProgram: 'javac',
  isProgram: (program) => /^javac?(?:\.exe)?$/.test(basename(program)),
  calls: javaCalls,
};
