import { fileURLToPath } from 'node:url';
import { explain, loadSpec, replay } from 'nim-grader';
import { expect, test } from 'vitest';

const spec = loadSpec(fileURLToPath(new URL('spec.yaml', import.meta.url)));

test.each(spec.cases.map(({ name }) => name))('%s', async (name) => {
  const results = await replay(spec, { cases: [name] });
  expect(results.results[0].cases[0].verdict, explain(results)).toBe('passed');
});
