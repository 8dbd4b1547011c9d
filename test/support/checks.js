import { expect } from 'vitest';
import { applyRules, sourceFile } from '../../src/checks/apply-rules.ts';
import { loadParser } from '../../src/languages/parser.ts';
import { python } from '../../src/languages/python/index.ts';
import { indexed } from '../../src/languages/python/tree.ts';
import { buildCheck } from '../../src/spec/build-check.ts';

const parser = await loadParser(python);

/** The lines found: 3 for certain, "3?" for review. */
export function lines(written, source, { author, starter } = {}) {
  const check = buildCheck(
    { name: 'check', ...written },
    { keys: [], reader: { report: (_, message) => expect.unreachable(message) } },
  );
  return applyRules(check, sourceFile(source, starter), indexed(parser.parse(source).rootNode), author).map(
    ({ line, review }) => (review ? `${line}?` : line),
  );
}
