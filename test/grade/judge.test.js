import { join } from 'node:path';
import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { caseWith, runWith, specWith } from '../support/cases.js';
import { Course, parrotSpec } from '../support/course.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const exited = (status, stdout = '', stderr = '') => ({ ending: { kind: 'exited', status }, stdout, stderr });

test.each([
  [exited(0), 'passed'],
  [exited(0, 'ok', 'checked 3 lines'), 'passed'],
  [exited(1), 'wrong-output'],
  [exited(1, 'No.', 'line 2'), 'wrong-output'],
  [exited(1, 'Traceback (most recent call last): is what you printed'), 'wrong-output'],
  [exited(1, 'So far', 'Traceback (most recent call last):\nValueError'), 'error'],
  [exited(0, '', 'Exception in thread Thread-1:'), 'error'],
  [exited(0, '', '/bin/sh: 1: checker: not found'), 'error'],
  [exited(1, '', 'judge.cpp:1: error: expected ;'), 'error'],
  [exited(42), 'error'],
  [{ ...exited(0), ending: { kind: 'timed-out', clock: 'wall' } }, 'error'],
  [{ ...exited(0), ending: { kind: 'signalled', signal: 'SIGSEGV' } }, 'error'],
  [undefined, 'error'],
])('a judge that gives %j makes the verdict %s', (ruling, verdict) => {
  for (const credit of ['whole', 'parts']) {
    expect(judge(caseWith({ judge: 'true', expect: 'other', credit }), runWith('5\n', { ruling })).verdict).toBe(
      verdict,
    );
  }
});

test('the other keys still count, and the judged output is one part', () => {
  const testCase = caseWith({ judge: 'true', contains: ['5', '6'], credit: 'parts' });
  const passedIn = (run) => judge(testCase, run).parts.map(({ passed }) => passed);
  expect(passedIn(runWith('5\n', { ruling: exited(0) }))).toEqual([true, true, false]);
  expect(passedIn(runWith('5 6\n', { ruling: exited(1) }))).toEqual([false, true, true]);
  expect(passedIn(runWith('5 6\n', { ending: { kind: 'exited', status: 3 } }))).toEqual([false, true, true]);
});

test.each([
  [{ calls: '>>> f()', module: 'a.py' }, '"judge" does not go with "calls"'],
  [{ junit: 'a.xml', run: 'true' }, '"judge" does not go with "junit"'],
  [{ steps: [{ run: 'true' }] }, 'Move it into a step'],
  [{ expect: { 'any-of': ['a', 'b'] } }, 'takes one expected text'],
])('a judge with %j is refused', (keys, message) => {
  expect(() => specWith({ judge: 'true', ...keys })).toThrow(message);
});

test.each([
  ['python3 tools/judge.py', ['limits/low.txt', 'my words.txt', 'tools/helper.py', 'tools/judge.py', 'tools/near.txt']],
  [
    'python3 -m tools.judge',
    ['limits/low.txt', 'my words.txt', 'tools/helper.py', 'tools/judge.py', 'tools/near.txt', 'tools/unused.txt'],
  ],
  ['./wrap', ['tools/near.txt', 'wrap']],
  ['cmp "$NIM_ACTUAL" ./limits/low.txt .', ['limits/low.txt']],
])('%s is given %j', (command, names) => {
  const cwd = folder({
    'spec.yaml': { cases: [{ name: 'case', judge: command }] },
    'tools/judge.py': 'import helper\nclass A: "results"\nopen("my words.txt")\nopen(os.path.join("limits", name))',
    'tools/helper.py': 'open(Path(__file__).parent / "near.txt")',
    wrap: '#!/bin/sh\ncat "$here"/tools/near.txt',
    ...Object.fromEntries(
      ['tools/near.txt', 'tools/unused.txt', 'limits/low.txt', 'my words.txt', 'class/a.py', 'results/.nim/a'].map(
        (name) => [name, ''],
      ),
    ),
  });
  const { files } = loadSpec(join(cwd, 'spec.yaml')).cases[0].judge;
  expect(files.map(({ name }) => name).sort()).toEqual(names);
});

test('a judge gets plain texts, judges a step, keeps its expected text through an update, and stays out of the kit', async () => {
  const same = 'cmp -s "$NIM_EXPECTED" "$NIM_ACTUAL"';
  const cases = [
    { name: 'saved on Windows', io: 'pipe', transcript: 'windows.txt', judge: same },
    { name: 'new', io: 'pipe', transcript: 'new.txt', judge: same },
    { name: 'rejected', io: 'pipe', expect: 'no', judge: same },
    { name: 'steps', steps: [{ run: 'true' }, { judge: 'grep -q yes "$NIM_ACTUAL"' }] },
    { name: 'not found', judge: 'no-such-judge' },
    { name: 'plain', contains: 'yes' },
  ];
  const course = new Course({
    'spec.yaml': parrotSpec(cases, { solution: 'main.sh' }),
    'main.sh': 'echo yes',
    'windows.txt': '\ufeffyes\r\n',
  });
  const before = read(course.cwd, 'spec.yaml');
  const { stdout, stderr } = await course.nim('test', 'spec.yaml', '--update', '--format', 'json');
  const verdicts = JSON.parse(stdout).results[0].cases.map(({ verdict }) => verdict);
  expect(verdicts).toEqual(['passed', 'passed', 'wrong-output', 'passed', 'error', 'passed']);
  expect([read(course.cwd, 'spec.yaml'), read(course.cwd, 'new.txt')]).toEqual([before, 'yes\n']);
  expect(stderr).toContain('Its judge decides what is right');
  expect((await course.nim('export', 'student', '--no-page', 'spec.yaml')).stderr).toContain(
    'Students never get a judge',
  );
  expect(loadSpec(join(course.cwd, 'student-kit/spec.yaml'))).toMatchObject({
    cases: [{ name: 'plain' }],
    withheld: { cases: 5 },
  });
});

test('explore lets the judge decide, and finds what it rejects', async () => {
  const script = (change) => `printf 'N? '; read n; echo "${change}"`;
  const cwd = folder({
    'spec.yaml': {
      program: 'sh right.sh',
      judge: 'tail -n 1 "$NIM_ACTUAL" | grep -qwF -e "$(cat "$NIM_INPUT")"',
      explore: { answers: { 'N?': [1, 2, 3] } },
      cases: [{ name: 'one', input: [1] }],
    },
    'right.sh': script('You said $n'),
  });
  const explore = (change) =>
    warmNim(['explore', 'spec.yaml', '--runs', '8', '--', 'sh', '-c', script(change)], { cwd });
  expect((await explore('$n it is')).exitCode).toBe(0);
  expect(await explore('1 it is')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('judge does not accept'),
  });
});
