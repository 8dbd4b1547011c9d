import { expect, test } from 'vitest';
import { Course } from '../support/course.js';

test('a case that nobody passes without a withheld file holds the grades', async () => {
  const cases = [
    { name: 'open', files: ['*.txt'], expect: 'word\n' },
    { name: 'closed', hidden: true, files: ['words.txt'], expect: 'word\n' },
  ];
  const spec = { submission: { files: ['main.sh'], run: 'sh main.sh' }, cases };
  const course = new Course({ 'spec.yaml': spec, 'words.txt': 'word\n', 'class/ann/main.sh': 'cat words.txt' });
  expect([await course.grade(), await course.holds('ann')]).toEqual([{ ann: null }, ['files-withheld']]);
  cases[0].files = ['words.txt'];
  course.write({ 'spec.yaml': spec });
  expect(await course.grade()).toEqual({ ann: 2 });
});
