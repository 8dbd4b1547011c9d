import { isPython } from '../../base/command.ts';
import type { Language } from '../language.ts';
import { pythonCalls } from './calls.ts';
import { pythonGrammar } from './grammar.ts';
import { pythonSyntaxCheck } from './syntax.ts';

export const python: Language = {
  name: 'Python',
  extensions: ['.py'],
  grammar: pythonGrammar,
  defaultProgram: 'python3',
  isProgram: isPython,
  syntaxCheck: pythonSyntaxCheck,
  calls: pythonCalls,
};
