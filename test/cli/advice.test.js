import { expect, test } from 'vitest';
import { keyMeantBy } from '../../src/base/terminal/keys.ts';
import { allNeed } from '../support/needs.js';
import { folder } from '../support/nim.js';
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
