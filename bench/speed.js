// Grading Python against the floor and pexpect.
import { join } from 'node:path';
import { loadSpec } from 'nim-grader';
import { LAYOUTS } from '../test/support/downloads.js';
import { floorOf, inLanes, timeAll } from './floor.js';
import { grade, gradeBy, inTurns, PYTHON, ROOT, report, students, write } from './support.js';

const SIZE = Number(process.env.SIZE ?? 600);
const SANDBOX = ['--sandbox', 'bubblewrap'];

export async function speed() {
  const { folder, scripts, inputs, floor } = classFor('builtin:nim', SIZE);
  const driver = join(ROOT, 'bench/pexpect_driver.py');
  const dialogues = inLanes(scripts).map((lane) => JSON.stringify({ python: PYTHON, scripts: lane, inputs }));
  const { time, ratio, figure } = await inTurns(
    {
      floor,
      sandbox: async () => (await grade(folder, ...SANDBOX)).seconds,
      none: async () => (await grade(folder, '--sandbox', 'none')).seconds,
      pexpect: () => timeAll(dialogues.map((lane) => ['/usr/bin/python3', [driver], lane])),
    },
    3,
  );
  report(`floor: ${SIZE} × ${inputs.length} runs`, time('floor'));
  report('  grade, sandbox', figure('sandbox', 'floor'), '1.2 ×', ratio('sandbox', 'floor') <= 1.2);
  report('  grade, no sandbox', figure('none', 'floor'));
  report('  pexpect', figure('pexpect', 'floor'), 'slower than the sandbox', ratio('sandbox', 'pexpect') < 1);
}

export async function cold() {
  const { folder, floor } = classFor('builtin:nim', SIZE);
  const sandbox = async () => (await grade(folder, ...SANDBOX, '--cold')).seconds;
  report('grade --cold, sandbox', (await inTurns({ floor, sandbox }, 1)).figure('sandbox', 'floor'));
}

export async function thorough() {
  const spec = join(ROOT, 'specs/nim-thorough.yaml');
  const { folder, scripts, inputs, floor } = classFor(spec, SIZE / 10);
  const sandbox = async () => (await gradeBy(spec, folder, ...SANDBOX)).seconds;
  const { time, ratio, figure } = await inTurns({ floor, sandbox }, 3);
  report(`floor: ${scripts.length} × ${inputs.length} thorough runs`, time('floor'));
  report('  grade, sandbox', figure('sandbox', 'floor'), '1.3 ×', ratio('sandbox', 'floor') <= 1.3);
}

function classFor(spec, size) {
  const all = students(size);
  const folder = write(`class-${size}`, LAYOUTS.plain(all, 'proj02.py'));
  const folders = all.map(({ id }) => join(folder, id));
  const inputs = loadSpec(spec).cases.map(({ input }) => input);
  const floor = floorOf(folders, [`${PYTHON} proj02.py <`], inputs);
  return { folder, scripts: folders.map((each) => join(each, 'proj02.py')), inputs, floor };
}

export async function scale() {
  const [small, large] = [SIZE, 10 * SIZE].map((count) =>
    write(`scale-${count}`, LAYOUTS.plain(students(count), 'proj02.py')),
  );
  const [before, whole, after] = [await grade(small), await grade(large), await grade(small)];
  const ratio = (2 * whole.seconds) / (before.seconds + after.seconds);
  report(
    `${10 * SIZE} submissions against ${SIZE}`,
    `${whole.seconds.toFixed(0)} s, ${ratio.toFixed(1)} ×`,
    '11 ×',
    ratio <= 11,
  );
  report("the grader's peak memory", `${whole.megabytes} MB`, '500 MB', whole.megabytes < 500);
}
