// npm run bench [-- PART...]. docs/figures.md has the method and the figures.

import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, release } from 'node:os';
import { execaSync } from 'execa';
import { checkPage } from './check-page.js';
import { comparison } from './compare.js';
import { compiled } from './compiled.js';
import { course } from './course.js';
import { cram } from './cram.js';
import { explore } from './explore.js';
import { fallbacks } from './fallbacks.js';
import { launchers } from './launchers.js';
import { layouts } from './layouts.js';
import { page } from './page.js';
import { review } from './review.js';
import { similar } from './similar.js';
import { cold, scale, speed, thorough } from './speed.js';
import { start } from './start.js';
import { PYTHON } from './support.js';

const PARTS = {
  start,
  compare: comparison,
  speed,
  thorough,
  compiled,
  scale,
  cold,
  launchers,
  fallbacks,
  explore,
  similar,
  layouts,
  page,
  check: checkPage,
  review,
  course,
  cram,
};
const named =
  process.argv.length > 2 ? process.argv.slice(2) : ['start', 'compare', 'speed', 'thorough', 'compiled', 'scale'];
if (!named.every((name) => name in PARTS)) {
  console.error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

// Children inherit the two cores.
const [, allowed] = /Cpus_allowed_list:\s*(.+)/.exec(readFileSync('/proc/self/status', 'utf8'));
const cores = allowed
  .split(',')
  .flatMap((range) => range.split('-').map((core, index, [first]) => (index > 0 ? Number(first) + 1 : core)));
execaSync('taskset', ['--all-tasks', '--cpu-list', '--pid', cores.slice(0, 2).join(), `${process.pid}`]);

console.log(
  `${availableParallelism()} cores of ${cpus()[0].model}, Linux ${release()}, Node ${process.version}, ${execaSync(PYTHON, ['--version']).stdout}`,
);
for (const name of named) await PARTS[name]();
