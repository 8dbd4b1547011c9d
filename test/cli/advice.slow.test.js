import { expect, test } from 'vitest';
import { allNeed } from '../support/needs.js';
import { BIN, folder, write } from '../support/nim.js';
import { replay } from '../support/replay.js';

allNeed('linux', 'script');

test('a long run says on a terminal that it is still going, and then takes that away', async () => {
  // The inner program ends only once the notice is in the log of the terminal.
  const cwd = folder();
  const program = `until grep -q Still ${cwd}/log; do sleep 0.2; done`;
  write(cwd, { 'spec.yaml': { program, cases: [{ name: 'a', exit: 0 }] } });
  const command = `cd ${cwd} && script -qfec "node ${BIN} test spec.yaml" log`;
  const result = await replay(command, { env: { TERM: 'xterm' }, contains: ['1 of 1 case passed.'], lacks: ['Still'] });
  expect(result.verdict, result.transcript).toBe('passed');
});
