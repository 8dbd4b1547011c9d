import type { Results } from '../results/types.ts';

/** In pieces, a result to a line, so that a large class is never one string. */
export function* jsonReport({ results, ...shared }: Results): Generator<string> {
  yield `${toJson(shared).slice(0, -1)},"results":[`;
  for (const [index, result] of results.entries()) yield `${index > 0 ? ',' : ''}\n${toJson(result)}`;
  yield '\n]}\n';
}

/** JSON with nothing in it that a terminal, a CI log or an HTML page would act on. */
export function toJson(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|<|#(?=#\[)/g, escaped);
}
