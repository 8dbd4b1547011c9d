import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Parser } from 'web-tree-sitter';
import { packageRoot } from '../base/package.ts';
import type { Language } from './language.ts';

/** Loads WebAssembly, so it is worth doing once. */
export async function loadParser({ grammar = '' }: Language): Promise<Parser> {
  const treeSitter = await import('web-tree-sitter');
  const inDist = (name: string) => join(packageRoot(), 'dist', name);
  await treeSitter.Parser.init({ locateFile: () => inDist('web-tree-sitter.wasm') });
  return new treeSitter.Parser().setLanguage(await treeSitter.Language.load(readFileSync(inDist(grammar))));
}
