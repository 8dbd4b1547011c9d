import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';

test.concurrent("matplotlib's show() is kept as an image", async (context) => {
  need(context, 'matplotlib');
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['lab.py'], run: '/usr/bin/python3 lab.py' },
      limits: { time: '30s' },
      cases: [{ name: 'plot', show: [], expect: 'drawn' }],
    },
    'class/a/lab.py': 'import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()\nprint("drawn")\n',
  });
  expect((await grade(cwd)).students.a.cases[0]).toMatchObject({ verdict: 'passed', shown: [{ name: 'Figure 1' }] });
  const [image] = readdirSync(join(cwd, 'nim-results/shown'));
  expect(readFileSync(join(cwd, 'nim-results/shown', image), 'latin1')).toMatch(/^\x89PNG/);
});

test.concurrent('a command that is about its exit status holds no grade when the solution imports matplotlib', async () => {
  const lab = 'def plot():\n    import matplotlib.pyplot\nprint("done")\n';
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['lab.py'], run: 'python3 lab.py' },
      solution: 'class/a',
      cases: [{ name: 'runs', run: 'python3 lab.py', exit: 0 }],
    },
    'class/a/lab.py': lab,
    'class/b/lab.py': 'exit(1)\n',
  });
  const { students, results } = await grade(cwd);
  expect(results.notices.map(({ code }) => code)).not.toContain('expects-nothing');
  expect([students.a.score, students.b.score]).toEqual([1, 0]);
});
