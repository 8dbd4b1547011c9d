import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { editsOf, undoneIn } from '../../src/results/decisions/history.ts';
import { giveValue } from '../../src/review/decide/marks.ts';
import { History } from '../../src/store/history.ts';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { folder } from '../support/nim.js';

test('the history has gradings, decisions and edits of the files, follows a rename, and merges', async () => {
  const course = new Course({
    'spec.yaml': parrotSpec([saying('Test 1', 'a', 2), saying('Test 2', 'b', 3)]),
    'class/ann/main.sh': parrot({ b: 'x' }),
    'class/bob/main.sh': parrot(),
  });
  await course.grade();
  await course.decide(giveValue('ann', 'Test 2', '1'));
  appendFileSync(join(course.out, '.nim/history'), '\n{"id":"torn');
  course.addRows('bob,total,-1,Rude');
  course.write({
    'spec.yaml': parrotSpec([saying('Test 2', 'a', 2), saying('Test 3', 'b', 3)]),
    'class/bob/main.sh': parrot({ a: 'x' }),
  });
  await course.grade();
  await course.grade();

  const { parts } = (await course.store.open()).graded;
  const records = course.store.history.read();
  const values = (rows) => rows.map(({ value }) => value);
  expect(
    records.map((record) => [
      record.by,
      ...editsOf(record, parts).map(({ key, before, after }) => [...key, values(before), values(after)]),
      ...Object.entries(record.graded ?? {}).map(([id, { score }]) => [id, score]),
    ]),
  ).toEqual([
    [undefined, ['ann', 2], ['bob', 5]],
    ['teacher', ['ann', 'Test 3', [], ['1']]],
    [undefined, ['bob', '(total)', [], ['-1']]],
    [undefined, ['bob', 3]],
  ]);

  const copy = folder({ '.nim/': '' });
  for (const some of [records.slice(2), records, records]) new History(copy).append(some);
  expect(new History(copy).read()).toEqual(records);
});

test('an edit whose file has a coarse time stays after the record that it followed', () => {
  const history = new History(folder({ '.nim/': '' }));
  history.add([{ label: 'first', edits: [] }], []);
  const at = new Date(Date.parse(history.read()[0].at) - 4).toISOString();
  history.add(
    [
      { label: 'second', at, edits: [] },
      { label: 'third', edits: [] },
    ],
    [],
  );
  expect(history.read().map(({ label }) => label)).toEqual(['first', 'second', 'third']);
});

test('to undo an undoing brings the decision back', () => {
  const history = [
    { id: 'a' },
    { id: 'b' },
    { id: 'c', undoes: 'a' },
    { id: 'd', undoes: 'b' },
    { id: 'e', undoes: 'c' },
  ];
  expect([...undoneIn(history)].sort()).toEqual(['b', 'c']);
});
