import { expect, test } from 'vitest';
import { DOUBLER, folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test("nim doctor names a spec's interpreter, or says that it is missing", async () => {
  const cwd = folder({
    'good.yaml': { ...DOUBLER.spec, program: DOUBLER.right, submission: { run: 'node x' } },
    'bad.yaml': { ...DOUBLER.spec, submission: { run: 'no-such-python x' } },
  });
  expect(await warmNim(['doctor', 'good.yaml'], { cwd })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/✓ node +v\d+.*\n✓ reference/),
  });
  expect(await warmNim(['doctor', 'bad.yaml'], { cwd })).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining('✗ interpreter Cannot run "no-such-python"'),
  });
});
