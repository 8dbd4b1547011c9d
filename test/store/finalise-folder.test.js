import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finalise } from '../../src/results/finalise.ts';
import { outcomesOf } from '../../src/results/outcomes-of.ts';
import { rubricOf } from '../../src/results/rubric.ts';
import { finaliseFolder } from '../../src/store/finalise-folder.ts';
import { readOverrides } from '../../src/store/overrides-file.ts';
import { copyOf, stored } from '../release/stored.js';
import { folder, grade } from '../support/nim.js';
import { anyClass, anyRows, holds, RUBRIC } from '../support/outcomes.js';

const asJson = (value) => JSON.parse(JSON.stringify(value));
const scores = ({ results }) => results.map(({ score }) => score);
const MORE = '*,two,100%,\ncy,Design,-0.5,\nhal,Design,1,\nada,total,-10%,\n';

test('results with no rubric are finalised to what they hold', () => {
  const { results, toRegrade } = finaliseFolder(join(copyOf('course'), 'nim-results'));
  expect(results).toMatchObject(stored('course/nim-results/results.json'));
  expect(toRegrade).toEqual([]);
  expect(results.specs[0].rubric.checks.filter(({ manual }) => manual)).toMatchObject([{ name: 'Design', points: 3 }]);
});

test('for any class, a rubric that is inferred gives the scores that the real one gives', () => {
  holds(anyClass, anyRows, anyRows, (all, before, after) => {
    const { results } = finalise(all, RUBRIC, before);
    const rubric = rubricOf({ specs: [{ name: 'Lab', file: 'lab.yaml', cases: RUBRIC.cases }], results });
    const again = results.map((result) => outcomesOf(result, rubric));
    expect(finalise(again, rubric, after).results).toEqual(finalise(all, RUBRIC, after).results);
  });
});

test('new rows give what a regrade gives, and a new choice of file asks for one', async () => {
  const cwd = copyOf('course');
  const out = join(cwd, 'nim-results');
  appendFileSync(join(out, 'overrides.csv'), MORE);
  const migrated = finaliseFolder(out).results;
  expect(scores(migrated)).toEqual([10.8, 7.5, 3, null, 11.5, null, 4, 10]);

  const { results } = await grade(cwd, ['--sandbox', 'none'], { spec: 'lab.yaml' });
  expect(scores(results)).toEqual(scores(migrated));
  expect(asJson(finaliseFolder(out).results)).toEqual(results);
  expect(results.specs[0].rubric.cases[0]).toMatchObject({ name: 'two', points: 2, layoutCredit: 0.5 });

  appendFileSync(join(out, 'overrides.csv'), 'dee,file,a/main.sh,\n');
  expect(finaliseFolder(out).toRegrade).toEqual(['dee']);
});

describe('a row', () => {
  const rowOf = (line, { ids = ['ann'], parts = ['two'] } = {}) => {
    const path = join(folder({ 'o.csv': `student,item,value,comment\n${line}\n` }), 'o.csv');
    const students = ids.map((id) => ({ id, name: id }));
    return readOverrides(path, students, parts)[0];
  };

  test.each([
    ['-2', { plus: -2 }],
    ["'-2", { plus: -2 }],
    ['"−1,5"', { plus: -1.5 }],
    ['-10.00 %', { plusShare: -0.1 }],
    ['Plus 2', { plus: 2 }],
    ['OK', 'ok'],
  ])('reads %s', (value, amount) => {
    expect(rowOf(`*,two,${value},`)).toMatchObject({ id: null, amount });
  });

  test.each([
    ['ann,two,+2,', 'Write "plus 2".'],
    ['ann,two,--2,', 'is not a value'],
    ['ann,due,3/11/2026 23:59,', 'is not a deadline'],
    ['ann,due,2026-02-30T10:00,', 'is not a deadline'],
    ['ann,due,-2,', 'is not a deadline'],
    ['*,file,a.py,', 'one student at a time'],
    ['*,two,1,\n*,two,excused,', 'have a row already'],
    ['ann,due,2026-03-11,\nann,due,excused,', 'have a row already'],
  ])('is refused: %s', (line, message) => {
    expect(() => rowOf(line)).toThrow(message);
  });

  test('means the case called due, or the student called *, where there is one', () => {
    const odd = { ids: ['*'], parts: ['due'] };
    expect(rowOf('*,due,1,', odd)).toMatchObject({ id: '*', target: { kind: 'part', name: 'due' } });
    expect(rowOf('(*),(due),excused,', odd)).toMatchObject({ id: null, target: { kind: 'due' } });
  });
});
