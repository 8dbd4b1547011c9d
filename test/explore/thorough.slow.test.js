import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { thoroughFiles } from '../../scripts/thorough.js';
import { loadSpec } from '../../src/spec/load.ts';
import { CORRECT, FAULTY } from '../support/faulty.js';
import { allNeed } from '../support/needs.js';
import { example, folder, grade, ROOT, read, verdicts } from '../support/nim.js';

allNeed('python3');

test('specs/nim-thorough.yaml is what `npm run generate` makes, in at most 40 cases', () => {
  const files = thoroughFiles();
  const committed = [
    'specs/nim-thorough.yaml',
    ...readdirSync(join(ROOT, 'transcripts/thorough')).map((name) => `transcripts/thorough/${name}`),
  ];
  expect(Object.fromEntries(committed.map((path) => [path, read(ROOT, path)]))).toEqual(files);
  expect(loadSpec('builtin:nim-thorough').cases.length).toBeLessThanOrEqual(40);
});

test('it passes correct solutions, and fails every faulty one that the official tests pass', {
  timeout: 900_000,
}, async () => {
  const correct = { plain: CORRECT, 'own wording and spacing': example('handout-spacing'), untidy: example('untidy') };
  const cwd = folder(
    Object.fromEntries(
      Object.entries({ ...correct, ...FAULTY }).map(([name, source]) => [`class/${name}/proj02.py`, source]),
    ),
  );
  const passing = async (spec) => {
    const { students } = await grade(cwd, ['--sandbox', 'none', '--jobs', '8'], {
      spec,
      env: { PATH: `/usr/bin:${process.env.PATH}` },
    });
    return Object.keys(students)
      .filter((id) => verdicts(students[id]).every((verdict) => verdict === 'passed'))
      .sort();
  };
  expect(Object.keys(FAULTY).length).toBeGreaterThanOrEqual(25);
  expect(await passing('builtin:nim')).toEqual(Object.keys({ ...correct, ...FAULTY }).sort());
  expect(await passing('builtin:nim-thorough')).toEqual(Object.keys(correct).sort());
});
