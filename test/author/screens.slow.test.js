import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { allNeed } from '../support/needs.js';
import { BIN, folder, nim, program, read } from '../support/nim.js';
import { replay } from '../support/replay.js';

allNeed('linux', 'python3');

const MENU = ['python3', program('screens/menu.py')];
const LINE_EDITOR = ['python3', '-c', 'import readline\nwhile True: print(input("Say? ") * 2)'];

/** Uses `nim record` on a terminal, as a person would. */
async function recordAtTerminal(command, input) {
  const cwd = folder({ 'spec.yaml': { program: command, cases: [] } });
  const session = { terminal: '100x30', input, contains: 'Saved', lacks: 'warning', limits: { time: '30s' } };
  const result = await replay(['node', BIN, 'record', `${cwd}/spec.yaml`], session);
  expect(result.verdict, result.transcript).toBe('passed');
  return parse(read(cwd, 'spec.yaml')).cases[0];
}

describe.concurrent('nim record', () => {
  test('passes keys through, and saves a few screens', async () => {
    const shown = { screen: 'Pick a fruit\n{{lines}}' };
    expect(await recordAtTerminal(MENU, [shown, { keys: ['Down', 'Down', 'Down', 'Down', 'Enter'] }])).toEqual({
      name: 'Case 1',
      terminal: '80x24',
      compare: { styles: 'exact' },
      input: [
        { screen: '<bold>Pick a fruit</>\n\n  <inverse>apple</>\n  banana\n  cherry\n' },
        { keys: ['Down', 'Down', 'Down', 'Down'] },
        { screen: '<bold>Pick a fruit</>\n\n  apple\n  <inverse>banana</>\n  cherry\n' },
        { keys: ['Enter'] },
      ],
      expect: 'You picked banana\n',
    });
  });

  test('saves what was typed at a line editor as lines', async () => {
    const input = [{ screen: '{{lines}}\nSay?' }, { keys: ['hx', 'Backspace', 'a', 'Enter', 'Ctrl-D'] }];
    expect(await recordAtTerminal(LINE_EDITOR, input)).toEqual({
      name: 'Case 1',
      input: ['ha'],
      end: 'waiting',
      expect: 'Say? ha\nhaha\nSay? \n',
    });
  });

  test('takes keys from a pipe too, and ends the case where they end', async () => {
    const cwd = folder({ 'spec.yaml': { program: MENU, cases: [] } });
    expect((await nim(['record', 'spec.yaml'], { cwd, input: '\x1b[B\x1b[B' })).stderr).toContain(
      '2 keys and 1 screen',
    );
    expect(parse(read(cwd, 'spec.yaml')).cases[0]).toMatchObject({
      end: 'waiting',
      expect: expect.stringContaining('<inverse>cherry'),
    });
  });
});
