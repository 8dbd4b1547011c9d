import { expect, test } from 'vitest';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test.concurrent('a wrong type is named, and can be ignored', async () => {
  const students = {
    right: 'def f(): return 4\ndef g(): return True',
    wrong: 'def f(): return 4.0\ndef g(): return 1',
  };
  const calls = '>>> f()\n=> 4\n>>> g()\n=> True\n';
  const cases = [
    { name: 'a', calls },
    { name: 'b', calls, compare: { types: 'ignore' } },
  ];
  const run = await gradeModule('lab.py', students, { ...NO_REFERENCE, cases });
  expect(signs(run).wrong).toBe('-- ++');
  expect(messages(run.students.wrong)).toBe(
    'f() returned 4.0, but should return 4. That is a decimal instead of a whole number.\ng() returned 1, but should return True. That is a whole number instead of true or false.',
  );
});

test.concurrent('an object that shortens its own text is not recorded', async () => {
  const cwd = folder({
    'spec.yaml': { module: 'lab.py', cases: [{ name: 'a', calls: '>>> Row()\n' }] },
    'lab.py': 'import reprlib\nclass Row:\n    def __repr__(self): return "Row(%s)" % reprlib.repr([0] * 99)\n',
  });
  expect((await warmNim(['test', 'spec.yaml', '--update'], { cwd })).stdout).toContain('has "..." for a part');
});
