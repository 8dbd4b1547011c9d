import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { binsOf } from '../../../src/report/html/class/figures.ts';
import { searchFor } from '../../../src/report/html/class/search.ts';
import { highlight } from '../../../src/report/html/student/highlight.ts';
import { choosingClass, LONG } from '../../support/class-pages.js';
import { grade, read } from '../../support/nim.js';
import { holds } from '../../support/outcomes.js';
import { warmNim } from '../../support/warm.js';

let cwd;

beforeAll(async () => {
  cwd = choosingClass();
  await grade(cwd, ['--sandbox', 'none']);
});

const feedback = (id) => read(cwd, `nim-results/feedback/${id}.html`);

test.for([
  ['lukasz', 'Łukasz Nowak'],
  ['soren', 'Søren Kjær'],
  ['kjaer', 'Søren Kjær'],
  ['dang', 'Đặng Thu'],
  ["o'brien", 'Pat O’Brien'],
  ['o brien', 'Pat O’Brien'],
  ['garcia, jose', 'José García'],
  ['strauss', 'Eva Strauß'],
  ['isik', 'Can Işık'],
  ['李', '李 明'],
])('searching %s finds %s', ([query, name]) => {
  expect([name, 'Ann Smith'].map(searchFor(query))).toEqual([true, false]);
});

test('a bar of the histogram is labelled with all the scores in it', () => {
  const filled = (scores, most) => binsOf(scores, most).flatMap(({ label, count }) => (count ? label : []));
  expect(filled([7, 20], 20)).toEqual(['6–7', '20']);
  expect(filled([7.5, 22], 20)).toEqual(['6–<8', '20–22']);
  expect(filled([7], 10)).toEqual(['7']);
});

test('highlighting keeps every character on its line', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\'\\/*#`\n x1', 'if', '"""') });
  holds(fc.constantFrom('a.py', 'a.c', 'a.sh', 'a.txt'), text, (file, source) => {
    const lines = highlight(file, source).map((tokens) => tokens.map((token) => token.text).join(''));
    expect(lines.join('\n')).toBe(source.replace(/\n$/, ''));
  });
  expect(highlight('a.py', 'if "#": # if')[0].map(({ kind }) => kind ?? '')).toEqual([
    'keyword',
    '',
    'string',
    '',
    'comment',
  ]);
});

test('a chosen file has its comment shown and runs again alike, and a total settles an undecided student', async () => {
  expect(feedback('chose')).toContain('As you wrote.');
  expect(read(cwd, 'nim-results/grades.csv')).toContain('As you wrote.');
  expect(feedback('chose')).toContain(`node nim-check my-work --case '${LONG}' --choose a/main.sh`);
  const args = ['--submission', 'class/chose', '--choose', 'a/main.sh', '--sandbox', 'none'];
  expect((await warmNim(['test', 'spec.yaml', ...args], { cwd })).stdout).toContain('printed "25" where "10"');
  expect(feedback('settled')).not.toContain('awaits');
});
