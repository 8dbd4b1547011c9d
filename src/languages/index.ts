import { extname } from 'node:path';
import { c } from './c/index.ts';
import { cpp } from './cpp/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import type { Language } from './language.ts';
import { python } from './python/index.ts';

export const LANGUAGES: readonly Language[] = [python, java, c, cpp, javascript];

export function languageOf(fileName: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.includes(extname(fileName)));
}
