import { execaSync } from 'execa';
import { inDist } from '../base/package.ts';
import { endOf } from '../base/text/transcript.ts';
import type { Language } from './language.ts';
import type { QueryError } from './query-errors.ts';

/** Undefined if it is a query for one of these languages. Otherwise the language that reads furthest into it explains. */
export function queryMistake(query: string, languages: readonly Language[]): string | undefined {
  const input = JSON.stringify({ query, languages: languages.map(({ name }) => name) });
  const { stdout } = execaSync(process.execPath, [inDist('query-errors.js')], { input });
  const errors: QueryError[] = JSON.parse(stdout) ?? [];
  const [error] = errors.toSorted((a, b) => (b.index ?? query.length) - (a.index ?? query.length));
  if (!error) {
    return undefined;
  }
  const { line, column } = endOf(query.slice(0, error.index));
  const place = error.index === undefined ? '' : `, at its line ${line}, column ${column + 1}`;
  const cause = error.message.replace(/ at offset \d+.*/s, '');
  return `This is no query for ${error.language}${place}: ${cause}. The playground at tree-sitter.github.io shows the names of nodes and fields.`;
}
