import { describe, expect, test } from 'vitest';
import { gradeModule } from '../support/functions.js';
import { allNeed, need } from '../support/needs.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('python3');

describe.concurrent('calls', () => {
  test('are filled in with None where that is an answer, and never with an object that shows nothing', async () => {
    const cases = [
      { name: 'a', calls: '>>> find(1)\n>>> find(0)\n>>> [].sort()\n' },
      { name: 'b', calls: '>>> iter([1])\n' },
      { name: 'c', show: [], run: 'python3 -c "print(7)"' },
    ];
    const cwd = folder({ 'spec.yaml': { module: 'lab.py', cases }, 'lab.py': 'def find(n): return n or None\n' });
    expect((await warmNim(['test', 'spec.yaml', '--update'], { cwd })).stdout).toContain(
      'gives <list_iterator object>, which says nothing',
    );
    expect(read(cwd, 'spec.yaml').replace(/^ +/gm, '')).toMatch(
      /find\(0\)\n=> None\n>>> \[\].sort\(\)\n- name[\s\S]*expect: \|\n7\n/,
    );
  });

  test('that are badly written are mistakes, each at its line', async () => {
    const cwd = folder({
      'spec.yaml':
        'cases:\n  - name: a\n    module: A.java\n    expect: x\n    calls: |\n      >>> f();\n      => 1\n      => 2\n',
    });
    expect((await warmNim(['test', 'spec.yaml'], { cwd })).stderr).toMatch(
      /:4:5: "expect" does not go with "calls".*\n.*:7:1: A statement has no value.*\n.*:8:1: The call above has its result already/,
    );
  });
});

test.concurrent("seed leaves a student's own module in place of one that random imports", async (context) => {
  // Other installations may import it at start-up already.
  need(context, '/usr/bin/python3');
  const lab = 'import random\nfrom bisect import root\nprint(root, random.randint(1, 1000))\n';
  const own = { 'src/lab.py': lab, 'src/bisect.py': 'root = 2\n', 'random.py': '' };
  const submission = { files: Object.keys(own), run: '/usr/bin/python3 src/lab.py' };
  const run = await gradeModule('lab.py', { own }, { submission, seed: 42, cases: [{ name: 'a', expect: '2 655' }] });
  expect(run.students.own.score).toBe(1);
});
