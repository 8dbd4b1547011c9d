import { describe, expect, test } from 'vitest';
import { allNeed } from '../support/needs.js';
import { program, verdicts } from '../support/nim.js';
import { replay, replayAll } from '../support/replay.js';

allNeed('linux', 'python3');

const MENU = ['python3', program('screens/menu.py')];
const menu = (row) =>
  `<bold>Pick a fruit</>\n\n${['apple', 'banana', 'cherry'].map((name) => (name === row ? `  <inverse>${name}</>` : `  ${name}`)).join('\n')}\n`;
const raw = (source) => [
  'python3',
  '-c',
  `import os, select, time, tty\ntty.setcbreak(0)\nsay = lambda text: os.write(1, text.encode())\n${source}`,
];

describe.concurrent('screens', () => {
  test('a curses menu passes, and fails on one character or the selected row', async () => {
    const shown = (screen) => ({
      input: [{ keys: ['Down'] }, { screen }, { keys: ['Enter'] }],
      expect: 'You picked banana',
    });
    const result = await replayAll({ program: MENU, terminal: '40x8', compare: { styles: 'exact' } }, [
      shown(menu('banana')),
      shown(menu('banana').replace('cherry', 'cherrx')),
      shown(menu('apple')),
      shown(menu('banana').replace('a fruit', 'a  fruit')),
    ]);
    expect(verdicts(result)).toEqual(['passed', 'wrong-output', 'wrong-output', 'wrong-layout']);
    expect(result.cases[2]).toMatchObject({
      transcript: menu('banana'),
      expected: menu('apple'),
      sent: [{ key: 'Down' }],
      mismatch: { screen: 1, diagnosis: 'The text is right, but the colours or emphasis of the row "apple" are not.' },
    });
  });

  test('a short timer is waited out, and a long one where a screen is due', async () => {
    const after = (seconds) => raw(`say("old"); select.select([0], [], [], ${seconds}); say("\\rnew"); os.read(0, 1)`);
    const seeing = (screen, seconds) => ({ run: after(seconds), input: [{ screen }, { keys: ['q'] }] });
    const result = await replayAll({ terminal: '20x3' }, [seeing('new', 0.2), seeing('old', 0.2), seeing('new', 0.8)]);
    expect(verdicts(result)).toEqual(['passed', 'wrong-output', 'passed']);
  });

  test('a screen that never settles ends at the limit, and is shown', async () => {
    const ticking = raw('n = 0\nwhile not select.select([0], [], [], 0.05)[0]: n += 1; say(f"\\rtick {n}")');
    const result = await replay(ticking, { terminal: '20x3', limits: { wall: '1s' }, input: [{ screen: 'done' }] });
    expect(result).toMatchObject({ verdict: 'timed-out', transcript: expect.stringMatching(/^tick \d+\n$/) });
  });

  test('questions are answered, wide characters take two cells, and the scrollback is kept', async () => {
    const source = 'say("1\\n2\\n3\\n😀\\x1b[6n"); say(os.read(0, 20)[2:].decode() + os.environ["TERM"])';
    const result = await replay(raw(source), { terminal: '30x2', expect: '1\n2\n3\n😀2;3Rxterm-256color' });
    expect(result.verdict, result.transcript).toBe('passed');
  });

  test('a count of billions costs nothing', async () => {
    const result = await replay(raw('say("a\\x1b[2000000000b\\x1b[2000000000S")'), { terminal: '30x2', expect: 'a' });
    expect(result.verdict).toBe('passed');
  });

  test('with no terminal, keys are an error and not a failure', async () => {
    const result = await replay('cat', { input: [{ keys: ['Ctrl-D'] }], exit: 0 }, { driver: 'no-terminal' });
    expect(result).toMatchObject({ verdict: 'error', message: expect.stringContaining('there is no terminal here') });
  });

  test('Ctrl-C and Ctrl-D need no emulator', async () => {
    const interrupt = [{ keys: ['Ctrl-C'] }];
    const result = await replayAll({ program: 'cat' }, [
      { input: interrupt, signal: 'SIGINT' },
      { input: interrupt, exit: 130 },
      { input: interrupt, signal: 'SIGINT', run: 'sleep 100' },
      { input: ['a', { keys: ['Ctrl-D'] }, 'b'], run: 'cat; read x; echo got $x', expect: 'a\na\nb\ngot b' },
      { input: interrupt, signal: 'SIGTERM' },
      { input: interrupt, exit: 'any' },
      { input: interrupt, run: 'true', exit: 0 },
    ]);
    expect(verdicts(result)).toEqual([...Array(4).fill('passed'), 'crashed', 'crashed', 'wrong-output']);
  });

  test('a shell on the way neither dies of a Ctrl-C that the program catches, nor outlives one that ends it', async () => {
    const catches = `python3 -c 'try: input()\nexcept KeyboardInterrupt: print("bye")'`;
    const result = await replayAll({ program: 'cat' }, [
      { input: [{ keys: ['Ctrl-C'] }], run: catches, args: ['Ann Lee'], contains: ['bye'] },
      { input: [{ keys: ['Ctrl-C'] }], run: catches, contains: ['^Cbye'] },
      { input: [{ keys: ['Ctrl-C'] }], run: 'cat; echo on', signal: 'SIGINT', lacks: ['on'] },
      { input: [{ keys: ['Ctrl-C'] }], run: 'read name', signal: 'SIGINT' },
    ]);
    expect(verdicts(result)).toEqual(Array(4).fill('passed'));
  });
});

describe.concurrent('steps', () => {
  test('share a fresh folder, HOME and names, and end at the first failure', async () => {
    const make = { run: 'ls -A . ~ | wc -l; echo $$ | tee id ~/id', expect: '3\n{{=id}}' };
    const result = await replayAll({ credit: 'parts' }, [
      { steps: [make, { run: 'cat id ~/id', io: 'pipe', expect: '{{=id}}\n{{=id}}' }], writes: { id: '{{=id}}' } },
      { steps: [make, { run: 'echo 0', expect: '{{=id}}' }, { run: 'true' }] },
      { steps: [{ run: 'false' }, make] },
      { steps: [make], absent: ['id'] },
      { steps: [make, { run: 'rm id', absent: ['id'] }] },
    ]);
    expect(verdicts(result)).toEqual(['passed', 'wrong-output', 'crashed', 'wrong-output', 'passed']);
    expect(result.cases[1]).toMatchObject({
      score: expect.closeTo(1 / 3),
      step: { number: 2, of: 3, command: 'echo 0' },
      transcript: '0\n',
    });
    expect(result.cases[3].mismatch.diagnosis).toBe('The program should not leave "id", but it does.');
  });

  test('a file that a step made is meant before one beside the spec', async () => {
    const steps = [{ run: 'echo new > note' }, { run: 'cat note', expect: 'new' }];
    expect((await replay('true', { steps }, { files: { note: 'old' } })).verdict).toBe('passed');
  });

  test('unset takes away what is inherited, and what the top of the spec gives', async () => {
    const run = ['/usr/bin/env'];
    const result = await replayAll({ env: { TOP: 'x' } }, [
      { run, unset: ['TOP', 'PATH'], lacks: ['TOP', 'PATH'], contains: 'TZ' },
      { run, lacks: ['PATH'] },
    ]);
    expect(verdicts(result)).toEqual(['passed', 'wrong-output']);
  });
});
