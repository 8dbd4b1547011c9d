// What a test framework leaves is read whole, and one test's accident costs no other its points.
import { expect, test } from 'vitest';
import { folder, grade, verdicts } from '../support/nim.js';

test.concurrent('a glob takes every report that the run wrote, and none that was handed in', async () => {
  const report = (name) => `<testsuite><testcase classname="${name}" name="t"/></testsuite>`;
  const writing = (...names) =>
    names.map((name) => `mkdir -p out; echo '${report(name)}' > out/TEST-${name}.xml\n`).join('');
  const cases = [
    { name: 'a', points: 2, credit: 'parts', run: 'sh main.sh', junit: 'out/TEST-*.xml', tests: ['A.t', 'B.t'] },
  ];
  const cwd = folder({
    'spec.yaml': { submission: { files: ['main.sh'] }, cases },
    'class/both/main.sh': writing('A', 'B'),
    'class/planted/main.sh': writing('A'),
    'class/planted/out/TEST-B.xml': report('B'),
  });
  const { students } = await grade(cwd, ['--sandbox', 'none']);
  expect([students.both.score, students.planted.cases[0].score]).toEqual([2, 1]);
});

test.concurrent('a glob in `absent` finds what is left, and not what was handed in or had to be written', async () => {
  const cases = [
    { name: 'top', absent: ['*.tmp'], writes: { 'kept.tmp': 'a' } },
    { name: 'anywhere', absent: ['**/*.tmp'], writes: { 'kept.tmp': 'a' } },
  ];
  const cwd = folder({
    'spec.yaml': { submission: { run: 'sh main.sh' }, cases },
    'class/tidy/main.sh': 'echo a > kept.tmp',
    'class/tidy/old.tmp': '',
    'class/leaves/main.sh': 'echo a > kept.tmp; touch .x.tmp',
    'class/below/main.sh': 'echo a > kept.tmp; mkdir d; touch d/x.tmp',
  });
  const { students } = await grade(cwd, ['--sandbox', 'none']);
  expect([students.tidy, students.leaves, students.below].map(verdicts)).toEqual([
    ['passed', 'passed'],
    ['wrong-output', 'wrong-output'],
    ['passed', 'wrong-output'],
  ]);
});
