import { basename } from 'node:path';
import type { Language } from '../language.ts';
import { javaCalls } from './calls.ts';

export const java: Language = {
  name: 'Java',
  extensions: ['.java'],
  defaultProgram: 'javac',
  isProgram: (program) => /^javac?(?:\.exe)?$/.test(basename(program)),
  calls: javaCalls,
};
