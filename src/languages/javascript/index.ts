import { basename } from 'pathe';
import type { Language } from '../language.ts';
import { javascriptCalls } from './calls.ts';
import { javascriptGrammar } from './grammar.ts';

export const javascript: Language = {
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  grammar: javascriptGrammar,
  defaultProgram: 'node',
  isProgram: (program) => /^node(?:js)?(?:\.exe)?$/.test(basename(program)),
  calls: javascriptCalls,
};
