import { expect } from 'vitest';
import { applyRules, sourceFile } from '../../src/checks/apply-rules.ts';
import { missing } from '../../src/checks/demands/demands.ts';
import { LANGUAGES, languageOf } from '../../src/languages/index.ts';
import { loadParser } from '../../src/languages/load-parser.ts';
import { buildCheck } from '../../src/spec/build-check.ts';

const parsers = new Map(await Promise.all(LANGUAGES.map(async (each) => [each, await loadParser(each)])));

/** The lines found: 3 for certain, "3?" for review, and 0 for the program as a whole. `others` are its other files. */
export function lines(written, source, { author, starter, name = 'main.py', others = [] } = {}) {
  const listed = Object.entries(written).map(([key, value]) => [key, key === 'query' ? value : [value].flat()]);
  const check = buildCheck(
    { name: 'check', ...Object.fromEntries(listed) },
    { keys: [], reader: { report: (_, message) => expect.unreachable(message) }, required: [name] },
  );
  const parser = parsers.get(languageOf(name));
  const program = [source, ...others].map((text) => parser.view(parser.parse(text)));
  const file = { name, ...sourceFile(source, starter), ...program[0], program };
  const found = applyRules(check, file, author);
  return [...found, ...missing([file], check)].map(({ line, review }) => (review ? `${line ?? 0}?` : (line ?? 0)));
}
