// Grading against the floor and pexpect. The four take turns, so that a slow spell of the machine hits them alike.
import { join } from 'node:path';
import { execa } from 'execa';
import { loadSpec } from 'nim-grader';
import { LAYOUTS } from '../test/support/downloads.js';
import { ENV, grade, JOBS, median, PYTHON, ROOT, report, seconds, students, write } from './support.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const SIZE = Number(process.env.SIZE ?? 600);

export async function speed() {
  const all = students(SIZE);
  const folder = write('speed', LAYOUTS.plain(all, 'proj02.py'));
  const inputs = loadSpec('builtin:nim').cases.map(({ input }) => input);
  const lanes = Array.from({ length: JOBS }, (_, lane) =>
    all.filter((_, index) => index % JOBS === lane).map(({ id }) => join(folder, id, 'proj02.py')),
  );
  const plans = write('plans', {
    ...Object.fromEntries(inputs.map((input, number) => [`${number}.in`, `${input.join('\n')}\n`])),
    ...Object.fromEntries(
      lanes.map((scripts, lane) => [
        `${lane}.sh`,
        scripts
          .flatMap((script) => inputs.map((_, number) => `${PYTHON} ${script} <${number}.in\n`))
          .join('')
          .concat('true\n'),
      ]),
    ),
    ...Object.fromEntries(
      lanes.map((scripts, lane) => [
        `${lane}.json`,
        JSON.stringify(scripts.flatMap((script) => inputs.map((input) => [script, input]))),
      ]),
    ),
  });
  const inLanes = (command) =>
    seconds(() =>
      Promise.all(
        lanes.map((_, lane) => execa(...command(lane), { cwd: plans, env: ENV, extendEnv: false, stdio: 'ignore' })),
      ),
    );
  const ways = {
    floor: () => inLanes((lane) => ['sh', [`${lane}.sh`]]),
    none: async () => (await grade(folder, '--sandbox', 'none')).seconds,
    bubblewrap: async () => (await grade(folder, '--sandbox', 'bubblewrap')).seconds,
    pexpect: () => inLanes((lane) => [PYTHON, [join(ROOT, 'bench/pexpect_driver.py'), `${lane}.json`]]),
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({});
    for (const [name, run] of Object.entries(ways)) rounds[round][name] = await run();
  }
  const ratios = (name, base = 'floor') => rounds.map((round) => round[name] / round[base]).sort((a, b) => a - b);
  const figure = (name) =>
    `${median(rounds.map((round) => round[name])).toFixed(1)} s, ${median(ratios(name)).toFixed(2)} × (${ratios(name)[0].toFixed(2)} to ${ratios(name).at(-1).toFixed(2)})`;
  report(`floor: ${SIZE} × 4 runs`, `${median(rounds.map(({ floor }) => floor)).toFixed(1)} s`);
  report('grade, no sandbox', figure('none'), '1.5 ×', median(ratios('none')) <= 1.5);
  report('grade, bubblewrap', figure('bubblewrap'), '2.0 ×', median(ratios('bubblewrap')) <= 2);
  report('pexpect', figure('pexpect'), 'slower than us', median(ratios('none', 'pexpect')) < 1);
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
