import { expect, test } from 'vitest';
import { gradeModule, NO_REFERENCE, signs } from '../support/functions.js';
import { notebook } from '../support/notebooks.js';

const lab = (...cells) => ({ 'lab.ipynb': notebook(cells) });
const held = ({ students }) => Object.keys(students).filter((id) => students[id].score === null);

test('a dialogue passes over a failing statement, unless that works on the input', async () => {
  const ask = 'n = input("Number? ")';
  const answer = 'print(2 * int(n))';
  const students = {
    right: { 'lab.py': `${ask}\n${answer}\n` },
    cells: lab('%matplotlib inline', ask, answer, 'n'),
    scratch: lab('1 / 0', 'def (', ask, '%%capture\nprint("noise")', 'display(2 * int(n))', 'print(typo)'),
    crashes: lab(ask, answer, 'm = n\nint(m + "x")'),
    silent: lab(ask, 'print(2 * int(n)'),
    shell: lab(ask, '!echo 42'),
    beside: { 'lab.py': `${ask}\n${answer}\n`, 'lab.ipynb': notebook(['print("draft")']) },
  };
  const keys = {
    submission: { files: ['lab.py'], run: 'python3 lab.py' },
    ...NO_REFERENCE,
    credit: 'whole',
    cases: [{ name: 'a', input: [21], expect: 'Number? 21\n42\n' }],
  };
  const run = await gradeModule('lab.py', students, keys);
  expect(signs(run)).toEqual({
    right: 'passed',
    cells: 'passed',
    scratch: 'passed',
    crashes: 'crashed',
    silent: 'wrong-output',
    shell: 'wrong-output',
    beside: 'passed',
  });
  expect(held(run)).toEqual(['shell']);
  expect(run.students.crashes.cases[0].log).toContain('File "lab.ipynb", cell 3, line 2, in <module>');
  expect(run.students.silent.guesses.join()).toContain(
    'lab.ipynb, cell 2, line 1, because its whole cell cannot be run',
  );
});
