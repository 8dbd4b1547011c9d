import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { allNeed } from '../support/needs.js';
import { BIN, DOUBLER, folder, NIM_SPEC, nim, ROOT, read } from '../support/nim.js';
import { replay } from '../support/replay.js';
import { warmNim } from '../support/warm.js';

allNeed('python3');

const casesIn = (cwd, name = 'spec.yaml') => loadSpec(join(cwd, name)).cases;
const specOf = (program, files) => folder({ 'spec.yaml': { program, cases: [] }, ...files });
const passes = async (cwd) => expect((await warmNim(['test', 'spec.yaml'], { cwd })).exitCode).toBe(0);

describe.concurrent('nim record', () => {
  test('after nim init, in a real terminal, shows the dialogue once and saves it', async () => {
    const cwd = folder({ 'main.sh': DOUBLER.right });
    await warmNim(['init', '--', 'sh', 'main.sh'], { cwd });
    const shown = 'Recording "Case 1". {{any}}\nNumber: 007\nDouble: 14\nSaved "Case 1" to specs/main.yaml: 1 input.';
    const result = await replay(`cd ${cwd} && node ${BIN} record`, {
      input: ['007'],
      expect: shown,
      env: { NO_COLOR: 1 },
    });
    expect(result.verdict, result.transcript).toBe('passed');
    expect(read(cwd, 'specs/main.yaml')).toMatch(
      /^# yaml-language-server: \$schema=nim.schema.json\n.*program: sh ..\/main.sh\n.*\ncases:\n {2}- name: Case 1\n {4}input: \[007\]\n {4}expect: \|\n {6}Number: 007\n {6}Double: 14\n$/s,
    );
    for (const args of [[], ['--submission', 'main.sh']]) {
      expect((await warmNim(['test', ...args], { cwd })).exitCode).toBe(0);
    }
    expect(JSON.parse(read(cwd, 'specs/nim.schema.json')).properties.cases.items.properties.io.enum).toEqual([
      'terminal',
      'pipe',
    ]);
    expect((await warmNim(['init', '--', 'sh', 'main.sh'], { cwd })).stderr).toContain('is there already');
  });

  test('ends a case at the prompt where Ctrl-D was pressed, and keeps odd inputs and statuses', async () => {
    const cwd = specOf([
      'python3',
      '-c',
      'import sys\nwhile input("? ") != "q": print("{{any}}")\nsys.exit(len(sys.argv))',
    ]);
    expect((await nim(['record', 'spec.yaml'], { cwd, input: 'a: b\n\n' })).stdout).not.toContain('EOF');
    await nim(['record', 'spec.yaml', '--case', 'quits: at once', '--arg', '-x'], { cwd, input: 'q\n' });
    expect(casesIn(cwd)).toMatchObject([
      { input: ['a: b', ''], end: 'waiting' },
      { name: 'quits: at once', args: ['-x'], exit: 2 },
    ]);
    await passes(cwd);
  });

  test.each([
    ['an arrow key in a line', 'input()', '\x1b[A\n', 'where the program reads a whole line'],
    ['a crash', 'input(); 1 / 0', 'a\n', 'Nothing was saved'],
  ])('saves nothing after %s', async (_, source, input, message) => {
    const cwd = specOf(['python3', '-c', source]);
    expect(await nim(['record', 'spec.yaml'], { cwd, input })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
    expect(casesIn(cwd)).toEqual([]);
  });
});

describe.concurrent('nim record --from', () => {
  const nimInputs = loadSpec(NIM_SPEC).cases.map(({ input }) => input);
  const samples = [1, 2, 3, 4].map((number) => join(ROOT, `transcripts/test-${number}.txt`));

  test.each([['builtin:nim'], [['python3', join(ROOT, 'examples/class/handout-spacing/proj02.py')]]])(
    'recovers the inputs of the four Nim transcripts with %j',
    async (program) => {
      const cwd = folder({
        'spec.yaml': { program, compare: { spaces: 'ignore', 'blank-lines': 'ignore' }, cases: [] },
      });
      expect((await warmNim(['record', 'spec.yaml', '--from', ...samples], { cwd })).exitCode).toBe(0);
      expect(casesIn(cwd).map(({ input }) => input)).toEqual(nimInputs);
      expect((await warmNim(['record', 'spec.yaml', '--from', samples[0]], { cwd })).stdout).toContain(
        'is a case already',
      );
    },
  );

  test('copes with no prompt, a bare Enter, and a sample that stops at a prompt', async () => {
    const source = 'print("Say:"); print(); print(input() * 2); input("Press Enter"); print(int(input("n? ")))';
    const cwd = specOf(['python3', '-c', source], {
      'a.txt': 'Say:\n\nha\nhaha\nPress Enter\nn? 4\n4\n',
      'b.txt': 'Say:\r\n\r\nx\r\nxx\r\nPress Enter\r\nn?',
    });
    await warmNim(['record', 'spec.yaml', '--from', 'a.txt', 'b.txt'], { cwd });
    expect(casesIn(cwd)).toMatchObject([
      { input: ['ha', '', '4'], end: 'exit' },
      { input: ['x', ''], end: 'waiting' },
    ]);
    await passes(cwd);
  });
});
