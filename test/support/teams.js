// Two teams and one student alone, in a download of Gradescope's.
import { Course } from './course.js';
import { DOUBLER } from './nim.js';

const submission = (number, day, ...ids) =>
  `submission_${number}:\n  :submitters:\n${ids.map((id) => `  - :name: ${id}\n    :sid: ${id}\n`).join('')}  :created_at: 2026-03-${day} 12:00:00.000000000 Z\n`;

export async function gradedTeams() {
  const course = new Course({
    'spec.yaml': {
      ...DOUBLER.spec,
      late: { due: '2026-03-10T23:59', zone: 'UTC', penalty: 1 },
      checks: [{ name: 'Design', manual: true, points: 5 }],
    },
    'class/submission_metadata.yml':
      submission(1, 11, 'ann', 'cy', 'eve') + submission(2, 10, 'bob', 'dee') + submission(3, 10, 'fay'),
    'class/submission_1/main.sh': DOUBLER.right,
    'class/submission_2/a/main.sh': DOUBLER.wrong,
    'class/submission_2/b/main.sh': DOUBLER.right,
    'class/submission_3/main.sh': DOUBLER.right,
  });
  await course.grade();
  return course;
}
