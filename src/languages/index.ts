import { extname } from 'node:path';
import type { Language } from './language.ts';
import { python } from './python/index.ts';

export const LANGUAGES: readonly Language[] = [python];

export function languageOf(fileName: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.includes(extname(fileName)));
}
