import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMetadata } from '../../src/export/gradescope-metadata.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { DOUBLER, folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const march = (day) => ({ assignment: { due_date: `2026-03-${day}T20:59:00.000000-07:00` } });
const LATE = { due: '2026-03-15T23:59', zone: 'America/New_York', penalty: 1, max: '40%' };

test.each([
  ['only the second member has an extension', LATE.due, 15, [15, 18, 17], 18],
  ["an extension ends before the spec's deadline", LATE.due, 10, [12], undefined],
  ["Gradescope's common deadline is later than the spec's", LATE.due, 20, [20], undefined],
  ['the spec has no deadline', undefined, 15, [12, 15], 15],
])("%s: Gradescope's deadline is as it should be", (_, due, common, own, day) => {
  const cwd = folder({ 'metadata.json': JSON.stringify({ ...march(common), users: own.map(march) }) });
  const { rows } = readMetadata(join(cwd, 'metadata.json'), { ...LATE, due, graceMs: 0 });
  expect(rows[0]?.value).toBe(day && `2026-03-${day}T20:59-07:00`);
});

test('a deadline in no zone is refused for Gradescope, where nobody can be asked', async () => {
  const cwd = folder({ 'spec.yaml': { ...DOUBLER.spec, late: { ...LATE, zone: undefined } } });
  expect(await warmNim(['export', 'gradescope', 'spec.yaml'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('has no time zone'),
  });
});

test('a kit has the whole late policy', async () => {
  const cwd = folder({ 'spec.yaml': { ...DOUBLER.spec, late: LATE } });
  await warmNim(['export', 'student', 'spec.yaml'], { cwd });
  expect(loadSpec(join(cwd, 'student-kit/spec.yaml')).late).toEqual(loadSpec(join(cwd, 'spec.yaml')).late);
});
