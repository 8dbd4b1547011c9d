import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, grade, read, write } from '../support/nim.js';
import { classWithCopies, disguised, programFor, SIMILAR_SPEC } from '../support/programs.js';
import { warmNim } from '../support/warm.js';

const similar = (cwd, ...args) => warmNim(['similar', 'spec.yaml', ...args], { cwd });

test('pairs come most alike first, and earlier years are compared only with this one', async () => {
  const cwd = folder(classWithCopies());
  const { stdout, exitCode } = await similar(cwd, 'class', '--earlier', '2025', '--format', 'json');
  const { pairs, notCompared } = JSON.parse(stdout);
  expect([exitCode, notCompared]).toEqual([0, ['gus']]);
  const close = pairs.filter(({ similarity }) => similarity > 0.5);
  expect(close).toEqual(pairs.slice(0, 2));
  expect(close.map(({ students }) => students.join()).sort()).toEqual(['ann,flo', 'bob,2025/ann']);
  const report = (await similar(cwd, 'class')).stdout;
  expect(report).toMatch(/^ann and flo: 100% alike, \d+ points above/m);
  expect(report).toMatch(/The next closest pairs ──\n.* do not stand out .*\n(?:\w+ and \w+: \d+% alike.*\n){5}\n/);
  expect(await similar(cwd, 'class', '--earlier', '2024')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('2024'),
  });
});

test('members of one team are not a pair', async () => {
  const submitters = (number, ...ids) =>
    `submission_${number}:\n  :submitters:\n${ids.map((id) => `  - :name: ${id}\n    :sid: ${id}\n`).join('')}`;
  const cwd = folder({
    'spec.yaml': SIMILAR_SPEC,
    'gradescope/submission_metadata.yml': submitters(1, 'ann', 'bob') + submitters(2, 'cy'),
    'gradescope/submission_1/main.py': programFor(1),
    'gradescope/submission_2/main.py': disguised(1),
    'moodle/Red-Ann Ash_1_assignsubmission_file_/main.py': programFor(1),
    'moodle/Red-Bob Box_2_assignsubmission_file_/main.py': programFor(1),
    'moodle/Blue-Cy Cox_3_assignsubmission_file_/main.py': programFor(1),
  });
  const pairsIn = async (path) =>
    JSON.parse((await similar(cwd, path, '--format', 'json')).stdout)
      .pairs.map(({ students }) => students.sort().join())
      .sort();
  expect(await pairsIn('gradescope')).toEqual(['ann,cy', 'bob,cy']);
  expect(await pairsIn('moodle')).toEqual(['1,3', '2,3']);
});

test('grading finds the clusters, and no score or feedback speaks of them', async () => {
  const cwd = folder(classWithCopies());
  await grade(cwd, ['--earlier', '2025']);
  write(cwd, { 'class/cy/main.py': programFor(3) });
  const { students, results } = await grade(cwd, ['--only', 'cy']);
  expect(results.similarity.clusters).toHaveLength(3);
  expect([students.ann.score, students.flo.score, students.flo.review]).toEqual([1, 1, []]);
  const out = join(cwd, 'nim-results');
  for (const name of ['grades.csv', ...readdirSync(join(out, 'feedback')).map((each) => `feedback/${each}`)]) {
    expect(read(out, name).replace(/<style>.*<\/style>/s, '')).not.toMatch(/similar|alike|2025\/ann/i);
  }
});
