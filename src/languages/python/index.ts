import { basename } from 'node:path';
import type { Language } from '../language.ts';
import { pythonSyntaxCheck } from './syntax.ts';

export const python: Language = {
  name: 'Python',
  extensions: ['.py'],
  grammar: 'tree-sitter-python.wasm',
  defaultProgram: 'python3',
  isProgram: (program) => /^(?:python|pypy|py$)/.test(basename(program)),
  syntaxCheck: pythonSyntaxCheck,
};
