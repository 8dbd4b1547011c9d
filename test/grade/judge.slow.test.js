import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parrotSpec } from '../support/course.js';
import { need } from '../support/needs.js';
import { folder, grade, read, write } from '../support/nim.js';

const FACTORS = `import os, sys
from rules import SMALLEST
given, printed = (open(os.environ[name]).read() for name in ("NIM_INPUT", "NIM_ACTUAL"))
a, b = map(int, printed.split())  # SECRET
if a * b != int(given) or min(a, b) < SMALLEST:
    print(f"<b>{a} and {b}</b> will not do.\\nTry again.")
    sys.exit(1)
`;

test('a class is judged out of its reach, and again when what the judge uses changes', async (context) => {
  need(context, 'python3');
  const cases = [{ name: 'twelve', io: 'pipe', input: [12], transcript: 'given/twelve.ans' }];
  const cwd = folder({
    'spec.yaml': parrotSpec(cases, { judge: 'python3 -S given/judge.py', files: ['given'], solution: 'right.sh' }),
    'given/judge.py': FACTORS,
    'given/rules.py': 'SMALLEST = 2',
    'given/twelve.ans': 'SECRET',
    'given/notes.txt': 'for all',
    'right.sh': 'echo 3 4',
    'class/ann/main.sh': 'echo 2 6',
    'class/bob/main.sh': 'echo 1 12',
    'class/bea/main.sh': 'echo 1; echo 12',
    'class/cy/main.sh': 'echo "two; $(printf "\\044")(exit 0)"',
    'class/dee/main.sh': 'cat given/* >&2; env | grep NIM_ >&2; exit 3',
  });
  const { students, results } = await grade(cwd);
  const scores = (all) => Object.values(all).map(({ score }) => score);
  expect([Object.keys(students), scores(students)]).toEqual([
    ['ann', 'bea', 'bob', 'cy', 'dee'],
    [1, 0, 0, null, 0],
  ]);
  expect(students.dee.cases[0].stderr.trim()).toBe('for all');
  expect(results.mistakes[0]).toMatchObject({ description: '<b>1 and 12</b> will not do.', students: ['bea', 'bob'] });
  expect(students.cy.cases[0]).toMatchObject({ verdict: 'error', judgeLog: expect.stringContaining('SECRET') });
  const pages = readdirSync(join(cwd, 'nim-results/feedback')).map((name) => read(cwd, 'nim-results/feedback', name));
  expect(pages.join()).not.toMatch(/SECRET|<b>1 and/);
  expect(read(cwd, 'nim-results/feedback/bob.html')).toContain('Try again.');

  write(cwd, { 'given/rules.py': 'SMALLEST = 3' });
  expect(scores((await grade(cwd)).students)).toEqual([0, 0, 0, null, 0]);
  write(cwd, { 'given/rules.py': 'SMALLEST = three' });
  expect(await grade(cwd)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/Nobody was graded.*NameError/s),
  });
});
