import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { thoroughFiles } from '../../scripts/thorough.js';
import { loadSpec } from '../../src/spec/load.ts';
import { ROOT, read } from '../support/nim.js';

test('specs/nim-thorough.yaml is what `npm run generate` makes, in at most 40 cases', () => {
  const files = thoroughFiles();
  const committed = [
    'specs/nim-thorough.yaml',
    ...readdirSync(join(ROOT, 'transcripts/thorough')).map((name) => `transcripts/thorough/${name}`),
  ];
  expect(Object.fromEntries(committed.map((path) => [path, read(ROOT, path)]))).toEqual(files);
  expect(loadSpec('builtin:nim-thorough').cases.length).toBeLessThanOrEqual(40);
});
