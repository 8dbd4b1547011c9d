// A program of its own, since specs are loaded synchronously and WebAssembly is not. Reads a query, and prints nothing if
// it is one for any of the languages that its arguments name. Otherwise the language that reads furthest into it explains.
import { text } from 'node:stream/consumers';
import { endOf } from '../base/text/transcript.ts';
import { LANGUAGES } from './index.ts';
import { loadParser } from './load-parser.ts';

console.log(await mistakeIn(await text(process.stdin), process.argv.slice(2)));

async function mistakeIn(query: string, names: string[]): Promise<string> {
  let furthest = { index: -1, mistake: '' };
  for (const language of LANGUAGES.filter(({ name }) => names.includes(name))) {
    const parser = await loadParser(language);
    try {
      parser.compile(query);
      return '';
    } catch (error) {
      const { message, index } = error as Error & { index?: number };
      if ((index ?? query.length) <= furthest.index) continue;
      const { line, column } = endOf(query.slice(0, index));
      const place = index === undefined ? '' : `, at its line ${line}, column ${column + 1}`;
      const cause = message.replace(/ at offset \d+.*/s, '');
      const mistake = `This is no query for ${language.name}${place}: ${cause}. The playground at tree-sitter.github.io shows the names of nodes and fields.`;
      furthest = { index: index ?? query.length, mistake };
    }
  }
  return furthest.mistake;
}
