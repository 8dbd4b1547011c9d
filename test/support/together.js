// Several people, and a grading, at work on one folder.
import { expect } from 'vitest';
import { Course, parrot, parrotSpec, saying } from './course.js';
import { override, review } from './review.js';

const IDS = Array.from({ length: 20 }, (_, index) => `s${index}`);

/** Two review servers share the saves, while the class is graded over and over. */
export async function saveTogether(context, saves) {
  const names = Array.from({ length: saves / IDS.length }, (_, index) => `Part ${index}`);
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
      const response = await post(override(key, [], [['1']]), revision);
      expect(response.status, await response.text()).toBe(200);
    }
  });
  let isSaving = true;
  const saved = Promise.all(saving).finally(() => {
    isSaving = false;
  });
  const regrade = async () => {
    while (isSaving) await course.grade();
  };
  await Promise.all([saved, regrade()]);
  await Promise.all(servers.map(({ stop }) => stop('SIGKILL')));

  const rows = course.rows().map(({ student, item, value, by }) => [student, item, value, by].join());
  expect(rows.sort()).toEqual(marks.map((key, index) => [...key, 1, authors[index % 2]].join()).sort());
  expect(await course.grade()).toEqual(Object.fromEntries(IDS.map((id) => [id, names.length + 1])));
}
