// Several people, and a grading, at work on one folder.
import { expect, test } from 'vitest';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { override, review } from '../support/review.js';

const SAVES = 1000;
const IDS = Array.from({ length: 20 }, (_, index) => `s${index}`);

test('two review servers and `nim grade` lose none of 1,000 quick saves', async (context) => {
  const names = Array.from({ length: SAVES / IDS.length }, (_, index) => `Part ${index}`);
  const checks = names.map((name) => ({ name, manual: true, points: 1 }));
  const course = new Course({
    'spec.yaml': parrotSpec([saying('Test 1', 'apple', 1)], { checks }),
    ...Object.fromEntries(IDS.map((id, index) => [`class/${id}/main.sh`, parrot({}, index)])),
  });
  await course.grade();
  const authors = ['first', 'second'];
  const servers = await Promise.all(authors.map((name) => review(context, course.cwd, ['--as', name])));
  const marks = IDS.flatMap((id) => names.map((name) => [id, name]));

  const saving = servers.map(async ({ state, post }, turn) => {
    const { revision } = await state();
    for (const key of marks.filter((_, index) => index % 2 === turn)) {
      const response = await post(override(key, [], [{ value: '1' }]), revision);
      expect(response.status, await response.text()).toBe(200);
    }
  });
  let isSaving = true;
  const saved = Promise.all(saving).finally(() => {
    isSaving = false;
  });
  const regrade = async () => {
    let count = 0;
    for (; isSaving; count++) await course.grade();
    return count;
  };
  const [, gradings] = await Promise.all([saved, regrade()]);
  await Promise.all(servers.map(({ stop }) => stop('SIGKILL')));

  expect(gradings).toBeGreaterThan(1);
  const rows = course.rows().map(({ student, item, value, by }) => [student, item, value, by].join());
  expect(rows.sort()).toEqual(marks.map((key, index) => [...key, 1, authors[index % 2]].join()).sort());
  expect(await course.grade()).toEqual(Object.fromEntries(IDS.map((id) => [id, names.length + 1])));
});
