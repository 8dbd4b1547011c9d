import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { folder, grade, write } from '../support/nim.js';
import { programFor } from '../support/programs.js';
import { warmNim } from '../support/warm.js';

const MAIN = 'import board\n# Your code here\n';
const BOARD = `def drawBoard():\n    for row in "${'x'.repeat(90)}":\n        pass  # TODO\n`;
const scores = ({ checks }) => checks.map(({ score }) => score);

describe.concurrent('in a class', () => {
  test.for(['start', ['start/main.py', 'start/board.py']])(
    'the starter %j costs nothing, in the kit too',
    async (starter, context) => {
      need(context, 'python3');
      const cwd = folder({
        'spec.yaml': {
          submission: { files: ['*.py'], run: 'python3 main.py' },
          starter,
          solution: 'solution',
          cases: [
            { name: 'a', exit: 0 },
            { name: 'b', exit: 0, hidden: true, files: ['start/secret.txt'] },
          ],
          checks: [
            { name: 'Style', rule: 'line-length', naming: 'snake_case' },
            { name: 'No loops', within: 'play', forbid: 'for', points: 1 },
            { name: 'Lint', files: 'main.py', run: '! grep -Hn TODO *.py' },
          ],
        },
        'start/main.py': MAIN,
        'start/board.py': BOARD,
        'start/secret.txt': 'Hidden.\n',
        'solution/main.py': `${MAIN}def play():\n    pass\n`,
        'solution/board.py': BOARD,
        'start/logo.png': Buffer.from([137, 0, 0, 1, 255]),
        'class/ann/main.py': `${MAIN}def play():\n    board.drawBoard()\n`,
        'class/ann/board.py': BOARD,
        'class/bob/main.py': `${MAIN}def play():\n    board.goOn()\n`,
        'class/bob/board.py': `${BOARD}def goOn():\n    for row in "x": pass  # TODO\n`,
      });
      const { students } = await grade(cwd);
      expect([students.ann, students.bob].map(scores)).toEqual([
        [1, 1, 1],
        [0, 0, 0],
      ]);
      await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
      expect(readdirSync(join(cwd, 'student-kit/starter'))).toEqual(['board.py', 'main.py']);
      const kit = await grade(cwd, ['--out', 'kit-results'], { spec: 'student-kit/spec.yaml' });
      expect([kit.students.ann, kit.students.bob].map(scores)).toEqual([students.ann, students.bob].map(scores));
    },
  );

  test('a second starter file makes nobody similar', async () => {
    const ids = ['ann', 'bob', 'cy', 'di', 'ed', 'flo'];
    const shared = programFor(99, 30);
    const spec = { submission: { files: ['*.py'], run: 'true' }, cases: [{ name: 'a', exit: 0 }] };
    const cwd = folder({
      'spec.yaml': spec,
      'with.yaml': { ...spec, starter: 'start' },
      'start/main.py': MAIN,
      'start/board.py': shared,
      ...Object.fromEntries(ids.map((id, seed) => [`class/${id}/main.py`, programFor(seed)])),
      'class/ann/board.py': shared,
      'class/bob/board.py': shared,
    });
    const clusters = async (name) =>
      JSON.parse((await warmNim(['similar', name, 'class', '--format', 'json'], { cwd })).stdout).clusters.length;
    expect([await clusters('spec.yaml'), await clusters('with.yaml')]).toEqual([1, 0]);
  });

  test('what the source does not settle holds the grade, and a name that a case calls is free', async (context) => {
    need(context, 'python3');
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['main.py'] },
        cases: [{ name: 'a', module: 'main.py', calls: '>>> lastOf([1])\n=> 1\n' }],
        checks: [
          { name: 'No pop', 'forbid-calls': 'list.pop', points: 1 },
          { name: 'Names', naming: 'snake_case' },
        ],
      },
      'class/ann/main.py': 'def lastOf(items):\n    return items[-1]\n',
      'class/bob/main.py': 'def lastOf(items):\n    return items.pop()\n',
    });
    const { students, exitCode } = await grade(cwd);
    expect([exitCode, students.ann.score, students.bob.score]).toEqual([1, 3, null]);
    write(cwd, { 'nim-results/overrides.csv': 'student,item,value\nbob,No pop,ok\n' });
    expect((await grade(cwd)).students.bob.score).toBe(3);
  });
});
