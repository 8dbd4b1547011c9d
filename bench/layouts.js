// A class of 600 with hostile programs in it, zipped in every layout.
import { join } from 'node:path';
import { LAYOUTS, zip } from '../test/support/downloads.js';
import { grade, report, students, write } from './support.js';

const HOSTILE = [
  'while True: pass',
  'while True: print("x" * 70)',
  'hoard = []\nwhile True: hoard.append("x" * 10**7)',
  'import os\nfor _ in range(200):\n    if os.fork() == 0: os.execv("/bin/sleep", ["sleep", "60"])',
];

export async function layouts() {
  const all = students(600).map((student, index) =>
    index % 151 === 0 || index % 150 === 1
      ? { ...student, source: HOSTILE[index % 151 === 0 ? index / 151 : 1] }
      : student,
  );
  const essence = ({ results }) =>
    JSON.stringify(
      results.map(({ submission, score, cases }) => [submission.id, score, cases.map(({ verdict }) => verdict)]).sort(),
    );
  const plain = await grade(write('layouts', LAYOUTS.plain(all, 'proj02.py')), '--sandbox', 'bubblewrap');
  let megabytes = plain.megabytes;
  for (const [name, layOut] of Object.entries(LAYOUTS)) {
    const folder = write('zips', { [`${name}.zip`]: await zip(await layOut(all, 'proj02.py')) });
    const graded = await grade(join(folder, `${name}.zip`), '--sandbox', 'bubblewrap', '--jobs', '16');
    megabytes = Math.max(megabytes, graded.megabytes);
    report(
      `600 zipped as ${name}, --jobs 16`,
      `${graded.seconds.toFixed(0)} s, ${graded.megabytes} MB`,
      'same scores and verdicts',
      essence(graded) === essence(plain),
    );
  }
  report("the grader's peak memory", `${megabytes} MB`, '300 MB', megabytes < 300);
}
