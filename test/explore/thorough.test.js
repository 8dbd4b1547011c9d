import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { thoroughFiles } from '../../scripts/thorough.js';
import { loadSpec } from '../../src/spec/load.ts';
import { nimClassOf } from '../support/explore.js';
import { CORRECT, FAULTY } from '../support/faulty.js';
import { need } from '../support/needs.js';
import { grade, ROOT, read, verdicts } from '../support/nim.js';

test('specs/nim-thorough.yaml is what `npm run generate` makes, in at most 40 cases', () => {
  const files = thoroughFiles();
  const committed = [
    'specs/nim-thorough.yaml',
    ...readdirSync(join(ROOT, 'transcripts/thorough')).map((name) => `transcripts/thorough/${name}`),
  ];
  expect(Object.fromEntries(committed.map((path) => [path, read(ROOT, path)]))).toEqual(files);
  expect(loadSpec('builtin:nim-thorough').cases.length).toBeLessThanOrEqual(40);
});

test('it passes a correct solution, and fails a faulty one', async (context) => {
  need(context, 'python3');
  const cwd = nimClassOf({ right: CORRECT, wrong: FAULTY['takes three from two'] });
  const { students } = await grade(cwd, ['--sandbox', 'none'], { spec: 'builtin:nim-thorough' });
  const passes = (result) => verdicts(result).every((verdict) => verdict === 'passed');
  expect([passes(students.right), passes(students.wrong)]).toEqual([true, false]);
});
