// A program of its own, since specs are loaded synchronously and WebAssembly is not. Reads a query and the names of
// languages as JSON, and prints null if it is a query for one of them, or else what is wrong with it in each.
import { json } from 'node:stream/consumers';
import { LANGUAGES } from './index.ts';
import { loadParser } from './load-parser.ts';

export interface QueryError {
  language: string;
  message: string;
  /** How far into the query the mistake is. */
  index?: number | undefined;
}

const { query, languages } = (await json(process.stdin)) as { query: string; languages: string[] };
console.log(JSON.stringify(await errorsOf()));

async function errorsOf(): Promise<QueryError[] | null> {
  const errors: QueryError[] = [];
  for (const language of LANGUAGES.filter(({ name }) => languages.includes(name))) {
    const parser = await loadParser(language);
    try {
      parser.compile(query);
      return null;
    } catch (error) {
      const { message, index } = error as QueryError;
      errors.push({ language: language.name, message, index });
    }
  }
  return errors;
}
