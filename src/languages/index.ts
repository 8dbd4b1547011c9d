import { extname } from 'pathe';
import { listOf } from '../base/text/words.ts';
import { c } from './c/index.ts';
import { cpp } from './cpp/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import type { Language } from './language.ts';
import { python } from './python/index.ts';

export const LANGUAGES: readonly Language[] = [python, java, c, cpp, javascript];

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
