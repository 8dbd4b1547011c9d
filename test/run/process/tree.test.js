import { execa } from 'execa';
import { expect, test } from 'vitest';
import { killTree } from '../../../src/run/process/kill.ts';
import { ProcessList, psTree } from '../../../src/run/process/ps.ts';
import { need } from '../../support/needs.js';
import { until } from '../../support/nim.js';

test('where there is no /proc, ps shows the descendants, who is busy and the CPU time', async (context) => {
  need(context, 'ps');
  const shell = execa('sh', ['-c', 'sh -c "while :; do :; done" & wait'], { detached: true, reject: false });
  const tree = psTree(new ProcessList());
  try {
    await until(() => tree.read(shell.pid)[1]?.cpuMs >= 1000);
    expect(tree.read(shell.pid).map(({ busy }) => busy)).toEqual([false, true]);
    expect(tree.read(shell.pid)[0].residentBytes).toBeGreaterThan(100_000);
  } finally {
    killTree(shell.pid, []);
    await shell;
  }
});
