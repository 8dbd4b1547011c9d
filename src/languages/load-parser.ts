import { readFileSync } from 'node:fs';
import { once } from '../base/once.ts';
import { inDist } from '../base/package.ts';
import type { Language } from './language.ts';
import { createParser } from './parser.ts';

// Starting the runtime again would strand the grammars that are loaded.
const runtime = once(async () => {
  const treeSitter = await import('web-tree-sitter');
  await treeSitter.Parser.init({ locateFile: () => inDist('web-tree-sitter.wasm') });
  return treeSitter;
});

/** Loads a language's WebAssembly when it is first wanted. */
export const loadParser = once(async ({ grammar }: Language) =>
  createParser(await runtime(), grammar, readFileSync(inDist(grammar.file))),
);
