import { join } from 'node:path';
import { grade, loadSpec, replay, UserError } from 'nim-grader';
import { expect, test } from 'vitest';
import { DOUBLER, folder, read } from './support/nim.js';

test('replays and grades', async () => {
  const cwd = folder({ 'spec.yaml': DOUBLER.spec, 'class/a/main.sh': DOUBLER.wrong });
  const spec = loadSpec(join(cwd, 'spec.yaml'));
  expect((await replay(spec, { command: DOUBLER.right })).results[0].score).toBe(3);
  expect((await replay(spec, { submission: join(cwd, 'class/a'), cases: ['five'] })).results[0]).toMatchObject({
    score: 0,
    maxScore: 2,
  });
  expect((await grade(spec, join(cwd, 'class'), { out: join(cwd, 'out') })).results[0].score).toBe(1);
  expect(read(cwd, 'out/grades.csv')).toContain('a,a,,1,3');
  await expect(replay(spec)).rejects.toThrow(UserError);
});
