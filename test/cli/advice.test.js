import { expect, test } from 'vitest';
import { keyMeantBy } from '../../src/base/terminal/keys.ts';
import { allNeed } from '../support/needs.js';
import { BIN, folder, write } from '../support/nim.js';
import { replay } from '../support/replay.js';
import { warmNim } from '../support/warm.js';

allNeed('linux', 'script');

test("other tools' names for keys are recognised, and ordinary text is not", () => {
  const meant = {
    ArrowDown: 'Down',
    down: 'Down',
    Return: 'Enter',
    '<Esc>': 'Esc',
    'ctrl+c': 'Ctrl-C',
    'C-d': 'Ctrl-D',
    '^C': 'Ctrl-C',
    'shift+tab': 'Shift-Tab',
  };
  expect(Object.keys(meant).map(keyMeantBy)).toEqual(Object.values(meant));
  expect(['Down', 'Ctrl-C', 'q', '-', '1+2', 'my-app', 'set-up', 'arrow', 'constructor'].filter(keyMeantBy)).toEqual(
    [],
  );
});

test('a failure says that such a name was typed as text', async () => {
  const cases = [{ name: 'a', terminal: '40x5', input: [{ keys: ['ArrowDown', 'Enter'] }], contains: ['moved'] }];
  const { stdout } = await warmNim(['test', 'spec.yaml'], {
    cwd: folder({ 'spec.yaml': { program: 'read line', cases } }),
  });
  expect(stdout).toContain('"ArrowDown" was typed as text. To press the key, write Down.');
});

test('a long run says on a terminal that it is still going, and then takes that away', async () => {
  // The inner program ends only once the notice is in the log of the terminal.
  const cwd = folder();
  const program = `until grep -q Still ${cwd}/log; do sleep 0.2; done`;
  write(cwd, { 'spec.yaml': { program, cases: [{ name: 'a', exit: 0 }] } });
  const command = `cd ${cwd} && script -qfec "node ${BIN} test spec.yaml" log`;
  const result = await replay(command, { env: { TERM: 'xterm' }, contains: ['1 of 1 case passed.'], lacks: ['Still'] });
  expect(result.verdict, result.transcript).toBe('passed');
});
