import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa, execaSync } from 'execa';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BIN = join(ROOT, 'bin/nim.js');
/** What `nim grade` takes by itself on two cores. */
export const JOBS = 6;

export const WORK = mkdtempSync(join(tmpdir(), 'nim-bench-'));
process.on('exit', () => rmSync(WORK, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

/** An empty virtual environment of the system's Python. A shim, or what installers add to the start, would flatter the ratios. */
export const PYTHON = process.env.PYTHON ?? emptyPython();
/** With Python's variables as every graded run has them. */
export const ENV = {
  PATH: `${dirname(PYTHON)}:/usr/bin:/bin`,
  LANG: 'C.UTF-8',
  PYTHONHASHSEED: '0',
  PYTHONWARNINGS: 'ignore',
};

function emptyPython() {
  execaSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', join(WORK, 'python')]);
  return join(WORK, 'python/bin/python3');
}

export const example = (name) => readFileSync(join(ROOT, 'examples/class', name, 'proj02.py'), 'utf8');

export function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(WORK, folder, name)), { recursive: true });
    writeFileSync(join(WORK, folder, name), content);
  }
  return join(WORK, folder);
}

/** Distinct submissions, right and wrong, none of which loops: the floor could not end one that did. */
export function students(count) {
  const sources = [
    'correct',
    'handout-spacing',
    'score-reset',
    'takes-too-many',
    'untidy',
    'wrong-pile-named',
    'crash',
  ].map(example);
  return Array.from({ length: count }, (_, index) => ({
    id: `${100_000 + index}`,
    name: `Student ${index}`,
    source: `${sources[index % sources.length]}# Variant ${index}\n`,
  }));
}

export async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Runs the ways in turn, round after round, so that a slow spell of the machine hits them alike. Each gives its seconds. */
export async function inTurns(ways, count) {
  const rounds = [];
  while (rounds.length < Number(process.env.ROUNDS ?? count)) {
    const round = {};
    for (const [name, run] of Object.entries(ways)) round[name] = await run();
    rounds.push(round);
  }
  const time = (name, digits = 1) => `${median(rounds.map((round) => round[name])).toFixed(digits)} s`;
  const ratios = (name, base) => rounds.map((round) => round[name] / round[base]).sort((a, b) => a - b);
  return {
    time,
    ratio: (name, base) => median(ratios(name, base)),
    figure(name, base, digits) {
      const all = ratios(name, base);
      return `${time(name, digits)}, ${median(all).toFixed(2)} × (${all[0].toFixed(2)} to ${all.at(-1).toFixed(2)})`;
    },
  };
}

/** For `--import`: the process prints its peak memory as it ends. */
export const PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

let runs = 0;

export const grade = (submissions, ...flags) => gradeBy('builtin:nim', submissions, ...flags);

/** Grades into a new folder, so that nothing is cached. */
export async function gradeBy(spec, submissions, ...flags) {
  const out = join(WORK, `out-${runs++}`);
  const args = ['--import', PEAK, BIN, 'grade', spec, submissions, '--out', out, '--jobs', `${JOBS}`, ...flags];
  const run = await execa(process.execPath, args, { env: ENV, extendEnv: false, reject: false });
  // With 1, the class is graded, and some total awaits the teacher.
  if (run.exitCode !== 0 && run.exitCode !== 1) throw run;
  const { stderr, durationMs } = run;
  const { results } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
  return { out, results, seconds: durationMs / 1000, megabytes: Math.round(/peak (\d+)/.exec(stderr)[1] / 1024) };
}

export function report(work, figure, target, met) {
  console.log(
    `${work.padEnd(44)} ${figure.padEnd(40)} ${target === undefined ? '' : `${met ? 'meets' : 'MISSES'} ${target}`}`.trimEnd(),
  );
}
