import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { sideBySide } from '../../../src/report/side-by-side.ts';
import { mixedClass } from '../../support/class-pages.js';
import { Course, parrot, parrotSpec, saying } from '../../support/course.js';
import { grade, read } from '../../support/nim.js';

const cwd = mixedClass();
const out = join(cwd, 'nim-results');

beforeAll(() => grade(cwd));

test('feedback holds nothing of other students, and of hidden cases only name, verdict and points', () => {
  const name = readdirSync(join(out, 'feedback')).find((each) => each.startsWith('squares-1'));
  const page = read(out, 'feedback', name).replace(/<style>.*<\/style>/s, '');
  expect(page).toMatch(/Twice, not squared.*<b>unseen<\/b>.*?wrong output/s);
  expect(page).not.toMatch(/4321|8642|18671041|SECRET|Squares-1|unsure|right|class\//);
});

test('the legend explains only what is on the page', async () => {
  const course = new Course({
    'spec.yaml': parrotSpec([saying('a', 'apple', 1), { name: 'b', hidden: true, input: ['x'], expect: 'y' }]),
    'class/right/main.sh': parrot(),
    'class/wrong/main.sh': parrot({ apple: 'pear' }),
  });
  await course.grade();
  const legendOf = (folder, id) => read(folder, 'feedback', `${id}.html`).match(/is typed input|the place is/g);
  expect([legendOf(course.out, 'right'), legendOf(course.out, 'wrong'), legendOf(out, 'right')]).toEqual([
    null,
    ['the place is'],
    ['is typed input'],
  ]);
});

test('side by side, ignored blank lines and missing lines keep the rest in step', () => {
  const rows = sideBySide('a\nb\nc\nd\n', '\na\nc\n\nd\n', [{ expected: { line: 2, text: 'b' }, actual: null }]);
  expect(rows.map(({ expected, actual }) => `${expected?.text ?? '-'}|${actual?.text ?? '-'}`)).toEqual([
    '-|',
    'a|a',
    'b|-',
    'c|c',
    '-|',
    'd|d',
  ]);
});
