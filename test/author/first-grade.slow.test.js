// From a solution to a right grade with init, record and grade, and no editing.

import { execa } from 'execa';
import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { BIN, folder, grade, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const SAMPLE = 'File? more.txt\nred blue\n';
const DATA = { 'data/colours.txt': 'red', 'more.txt': 'blue', 'unused.txt': '' };
const PROGRAMS = {
  'Python with modules': {
    tools: ['python3'],
    command: ['python3', 'main.py'],
    sources: {
      'main.py': 'from util.text import load\nname = input("File? ")\nprint(load("data/colours.txt"), load(name))\n',
      'util/text.py': 'def load(name): return open(name).read()\n',
    },
  },
  'compiled C': {
    tools: ['gcc'],
    build: 'gcc *.c',
    command: ['./a.out'],
    sources: {
      'show.h': 'void show(char *name, char *end);\n',
      'show.c':
        '#include <stdio.h>\nvoid show(char *name, char *end) { char s[9]; fscanf(fopen(name, "r"), "%s", s); printf("%s%s", s, end); }\n',
      'lab.c':
        '#include <stdio.h>\n#include "show.h"\nint main() { char n[20]; printf("File? "); scanf("%s", n);\nshow("data/colours.txt", " "); show(n, "\\n"); }\n',
    },
  },
};

test.concurrent.for(Object.entries(PROGRAMS))('%s', async ([, { tools, build, command, sources }], context) => {
  need(context, ...tools);
  const cwd = folder({ ...sources, ...DATA, 'sample.txt': SAMPLE });
  if (build) await execa('sh', ['-c', build], { cwd });
  const { stdout } = await warmNim(['init', '--', ...command], { cwd });
  expect(stdout).toMatch(/Students must hand in .*\nIt reads data\/colours.txt, which/);
  expect((await warmNim(['record', '--from', 'sample.txt'], { cwd })).stdout).toContain('with a copy of more.txt');
  write(cwd, Object.fromEntries(Object.entries(sources).map(([name, text]) => [`class/copy/${name}`, text])));
  const run = await grade(cwd, [], { spec: /Wrote (\S+)\./.exec(stdout)[1] });
  expect(run.students?.copy.score, run.stderr).toBe(1);
});

test.concurrent('record --from drops a line that the reference never reads, and says so', async () => {
  const cwd = folder({
    'spec.yaml': { program: 'printf "n? "; read n; echo $n', cases: [] },
    'input1.txt': '4\nspare\n',
    'output1.txt': 'n? 4\n4\n',
  });
  const run = await warmNim(['record', 'spec.yaml', '--from', 'output1.txt'], { cwd });
  expect(run).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('never reads: spare') });
  expect(read(cwd, 'spec.yaml')).toContain('input: [4]');
});

test.concurrent('record --from does not take a ^D in a sample for typed text', async () => {
  const cwd = folder({
    'spec.yaml': { program: 'while printf "n? "; read n; do echo $n; done', cases: [] },
    'sample.txt': 'n? 4\n4\nn? ^D\n',
  });
  expect(await warmNim(['record', 'spec.yaml', '--from', 'sample.txt'], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('sample.txt:3: "^D" would be typed as two characters'),
  });
});

test.concurrent('record does not show a password, and warns of output that varies', async (context) => {
  need(context, 'linux');
  const program = 'printf "Password: "; stty -echo; read p; stty echo; echo; echo "process $$"';
  const dialogue =
    '{{lines}}\nPassword:\nprocess {{number}}\nSaved {{any}}\nwarning: Run again, the program did not repeat {{any}}';
  const cwd = folder({
    'inner.yaml': { program, cases: [] },
    'outer.yaml': {
      program: [process.execPath, BIN, 'record', 'inner.yaml'],
      cases: [{ name: 'a', input: ['hunter2'], expect: dialogue, env: { NO_COLOR: 1 } }],
    },
  });
  const { exitCode, stdout } = await warmNim(['test', 'outer.yaml'], { cwd });
  expect(exitCode, stdout).toBe(0);
});
