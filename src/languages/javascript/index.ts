import { basename } from 'node:path';
import type { Language } from '../language.ts';
import { javascriptCalls } from './calls.ts';

export const javascript: Language = {
  name: 'JavaScript',
  extensions: ['.js', '.mjs', '.cjs'],
  defaultProgram: 'node',
  isProgram: (program) => /^node(?:js)?(?:\.exe)?$/.test(basename(program)),
  calls: javascriptCalls,
};
