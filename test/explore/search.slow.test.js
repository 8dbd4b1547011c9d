import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Probes } from '../../src/explore/probes.ts';
import { specProgram } from '../../src/replay/program.ts';
import { withHost } from '../../src/run/host.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { classOf } from '../support/classes.js';
import { explore } from '../support/explore.js';
import { CORRECT, FAULTY } from '../support/faulty.js';
import { allNeed } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('python3');

describe.concurrent('on Nim', () => {
  test('the three-from-two fault shrinks to 5 inputs', async () => {
    const cwd = folder({ 'a.py': FAULTY['takes three from two'] });
    const { exitCode, found } = await explore(cwd, 'builtin:nim', '--', 'python3', '-S', 'a.py');
    expect([exitCode, found.faults[0].end]).toEqual([1, 'waiting']);
    expect(found.faults[0].input.join(' ')).toMatch(/^1 (1 3 1|2 3 2) 3$/);
  });

  test('it says honestly that it found nothing', async () => {
    const { exitCode, stdout } = await warmNim(['explore', 'builtin:nim', '--runs', '7', '--', 'python3', 'a.py'], {
      cwd: folder({ 'a.py': CORRECT }),
    });
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining('no difference in 7 runs')]);
  });

  test('only 0 and 1 are given at the play questions, and only whole numbers elsewhere', async () => {
    const spec = loadSpec('builtin:nim');
    const moves = await withHost({}, async (host) => {
      const probes = await Probes.learn(spec, specProgram(spec, host), 1);
      return (await Promise.all([0, 1, 2, 3, 4, 5].map((number) => probes.batch(number))))
        .flat()
        .flatMap(({ trace }) => trace.moves);
    });
    const answersAt = (word) =>
      [...new Set(moves.filter(({ state }) => state.prompt.includes(word)).map(({ answer }) => answer))].sort();
    expect(answersAt('play')).toEqual(['0', '1']);
    expect(answersAt('choose')).toEqual(['-1', '0', '1', '2', '3', '4']);
  });
});

describe.concurrent('with an external reference', () => {
  test('a class is grouped by fault, and the saved cases expose it for no points', async () => {
    const childIf = (test) => `printf "Age: "; read n; if [ "$n" ${test} ]; then echo child; else echo adult; fi`;
    const sources = { a: childIf('-le 13'), b: childIf('-lt 14'), failing: 'exit 1', right: childIf('-lt 13') };
    const cwd = classOf(sources, {
      solution: 'class/right',
      submission: { files: ['main.sh'], run: 'sh main.sh' },
      cases: [{ name: 'a', input: [30], expect: 'Age: 30\nadult' }],
    });
    const { exitCode, found } = await explore(cwd, 'spec.yaml', 'class', '--sandbox', 'none', '--save', 'spec.yaml');
    expect([exitCode, found.faults]).toMatchObject([1, [{ students: ['a', 'b'], input: ['13'] }]]);
    expect(found.students.slice(-2).map(({ status }) => status)).toEqual(['fails-cases', 'no-difference']);
    const { students } = await grade(cwd);
    expect([students.a, students.right]).toMatchObject([
      { score: 1, maxScore: 1, cases: [{ verdict: 'passed' }, { verdict: 'wrong-output' }] },
      { score: 1, maxScore: 1, cases: [{ verdict: 'passed' }, { verdict: 'passed' }] },
    ]);
  });

  test("a saved case that has a hidden one's arguments is hidden too, and its name shows no input", async () => {
    const cases = [{ name: 'a', hidden: true, args: ['psst'], input: [30], expect: 'Age: 30\n30' }];
    const cwd = folder({
      'ref.sh': 'printf "Age: "; read n; echo "$n"',
      'other.sh': 'printf "Age: "; read n; echo 30',
      'spec.yaml': { program: 'sh ref.sh', cases },
    });
    await explore(cwd, 'spec.yaml', '--save', 'spec.yaml', '--', 'sh', 'other.sh');
    expect(loadSpec(join(cwd, 'spec.yaml')).cases[1]).toMatchObject({ name: 'Explored', hidden: true });
  });

  const withReference = (source, expected, keys) =>
    folder({
      'ref.py': source,
      'spec.yaml': { program: 'python3 ref.py', cases: [{ name: 'a', input: [2], expect: expected, ...keys }] },
    });

  test('inputs on which the reference fails are left out', async () => {
    const cwd = withReference('print(6 // int(input("n? ")))', 'n? 2\n3');
    const { exitCode, found } = await explore(
      cwd,
      'spec.yaml',
      '--runs',
      '16',
      '--',
      'python3',
      '-c',
      'print(6 // (int(input("n? ")) or 1))',
    );
    expect([exitCode, found.leftOut > 0, found.leftOutInput]).toEqual([0, true, ['0']]);
  });

  test('one that does not repeat itself is reported, unless a pattern covers what varies', async () => {
    const source = 'import os; input("n? "); print("Process", os.getpid())';
    const run = (expected) =>
      explore(withReference(source, expected), 'spec.yaml', '--runs', '4', '--', 'python3', 'ref.py');
    expect(await run('n? 2\nProcess 1')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('The reference does not repeat itself'),
    });
    expect((await run('n? 2\nProcess {{number}}')).exitCode).toBe(0);
  });

  test('a piped program that reads to the end of its input is explored too', async () => {
    const cwd = withReference('import sys; print(sum(map(int, sys.stdin)))', '2', { io: 'pipe' });
    const { found } = await explore(
      cwd,
      'spec.yaml',
      '--',
      'python3',
      '-c',
      'import sys; print(sum(abs(int(n)) for n in sys.stdin))',
    );
    expect(found.faults[0]).toMatchObject({ input: ['-1'], end: 'exit' });
  });
});

describe.concurrent('it asks no more than the spec does, and no less', () => {
  const doubler = (greeting, prompt, answer = '$((n * 2))') =>
    `echo "${greeting}"; printf "${prompt}"; read n; echo "Twice: ${answer}"`;
  const program = doubler('Hello', 'Number: ');
  const caseOf = (n, expect, keys) => ({ name: `${n}`, input: [n], expect, ...keys });
  const refuses = (status) => `read n; [ "$n" -gt 0 ] || exit ${status}; echo fine`;
  const bets = (check) => `for have in 10 11; do printf "Bet (you have $have): "; read n; ${check}; done`;
  test.each([
    [
      'a free line',
      { program, cases: [caseOf(3, '{{any}}\nNumber: 3\nTwice: 6')] },
      doubler('Hi there', 'Number: '),
      0,
    ],
    ['free lines', { program, cases: [caseOf(3, '{{lines}}\nNumber: 3\nTwice: 6')] }, `echo more; ${program}`, 0],
    [
      'a fault beside free lines',
      { program, cases: [caseOf(3, '{{lines}}\nNumber: 3\nTwice: 6')] },
      doubler('Hi', 'Number: ', '6'),
      1,
    ],
    [
      'a pattern in a prompt',
      { program, cases: [caseOf(3, 'Hello\n{{any}}umber: 3\nTwice: 6')] },
      doubler('Hello', 'A number: '),
      0,
    ],
    [
      'a pattern for a line that another case spells out',
      { program, cases: [caseOf(3, 'Hello\nNumber: 3\nTwice: 6'), caseOf(5, 'Hello\nNumber: 5\nTwice: {{number}}')] },
      doubler('Hello', 'Number: ', '6'),
      1,
    ],
    [
      'any status',
      { program: refuses(1), cases: [caseOf(3, '3\nfine'), caseOf(0, '0', { exit: 'any' })] },
      refuses(2),
      0,
    ],
    [
      'answers at a prompt whose number changes',
      {
        program: bets(':'),
        explore: { answers: { 'Bet (you have 10):': [0, 1, 2] } },
        cases: [{ name: 'a', input: [1, 1], expect: 'Bet (you have 10): 1\nBet (you have 11): 1' }],
      },
      bets('[ $n -ge 0 -a $n -le 2 ] || exit 1'),
      0,
    ],
  ])('%s', async (_, spec, other, status) => {
    const { exitCode, stdout, stderr } = await warmNim(
      ['explore', 'spec.yaml', '--runs', '12', '--', 'sh', '-c', other],
      {
        cwd: folder({ 'spec.yaml': spec }),
      },
    );
    expect(exitCode, stdout + stderr).toBe(status);
  });
});

test.concurrent('a run that cannot be judged costs the class one student only', async () => {
  const source = (condition) => `n = int(input())\nif ${condition}: print("got", n)\nprint("got", input())`;
  const cwd = folder({
    'spec.yaml': {
      solution: 'class/a',
      submission: { files: ['p.py'], run: 'python3 -S p.py' },
      cases: [{ name: 'a', input: [3, 4], expect: '3\ngot 3\n4\ngot 4' }],
    },
    'class/a/p.py': source('True'),
    'class/b/p.py': source('n > 0'),
  });
  // Under -S, Python does not say when it reads. With no terminal, silence then cannot be told from output held back.
  const { exitCode, found } = await explore(cwd, 'spec.yaml', 'class', '--runs', '8', '--driver', 'no-terminal');
  expect([exitCode, found.students.map(({ status }) => status)]).toEqual([2, ['no-difference', 'error']]);
});
