import { expect, test } from 'vitest';
import { need } from './support/needs.js';
import { ROOT } from './support/nim.js';
import { warmNim } from './support/warm.js';

test.concurrent.for([
  [['test/specs'], []],
  [['examples/csv-report', '--submission', 'examples/csv-report/solution'], ['python3']],
  [
    ['examples/statistics', '--submission', 'examples/statistics/solution'],
    ['make', 'cc'],
  ],
])('nim test %j passes', async ([args, tools], context) => {
  need(context, ...tools);
  const { exitCode, stdout } = await warmNim(['test', ...args], { cwd: ROOT });
  expect(exitCode, stdout).toBe(0);
});
