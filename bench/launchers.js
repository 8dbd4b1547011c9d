// What each way to launch a submission costs. All must give the same scores.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { LAYOUTS } from '../test/support/downloads.js';
import { compiledClass } from './compiled.js';
import { gradeBy, inTurns, ROOT, report, students, write } from './support.js';

const WAYS = ['bubblewrap', 'bubblewrap --cold', 'landlock', 'none', 'none --cold'];

export async function launchers() {
  const { spec, graded } = compiledClass('C', 100);
  const classes = {
    "the README's class": ['builtin:nim', join(ROOT, 'examples/class')],
    '100 in Python': ['builtin:nim', write('launchers', LAYOUTS.plain(students(100), 'proj02.py'))],
    '100 in C': [spec, graded],
  };
  for (const [name, given] of Object.entries(classes)) {
    const scores = new Set();
    const run = (way) => async () => {
      const { seconds, results } = await gradeBy(...given, '--sandbox', ...way.split(' '));
      assert.equal(scores.add(results.map(({ score }) => score).join()).size, 1);
      return seconds;
    };
    const { figure } = await inTurns(Object.fromEntries(WAYS.map((way) => [way, run(way)])), 3);
    for (const way of WAYS) report(`${name}: ${way}`, figure(way, 'bubblewrap'));
  }
}
