import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { warmNim } from './warm.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');
export const BIN = join(ROOT, 'bin/nim.js');
export const NIM_SPEC = join(ROOT, 'specs/nim.yaml');
export const read = (...parts) => readFileSync(join(...parts), 'utf8');
export const example = (name) => read(ROOT, 'examples/class', name, 'proj02.py');
export const program = (name) => join(ROOT, 'test/programs', name);

const made = [];

export function removeFolders() {
  for (const path of made.splice(0)) rmSync(path, { recursive: true, force: true });
}

/** A temporary folder holding these files. A value that is neither text nor bytes is written as YAML. */
export function folder(files = {}, parent = tmpdir()) {
  const path = realpathSync(mkdtempSync(join(parent, 'nim-test-')));
  made.push(path);
  return write(path, files);
}

export function write(path, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(name.endsWith('/') ? join(path, name) : dirname(join(path, name)), { recursive: true });
    if (name.endsWith('/')) continue;
    writeFileSync(
      join(path, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : stringify(content),
      { mode: 0o755 },
    );
  }
  return path;
}

/** Runs the built command line in a new process. Where that adds nothing, `warmNim` is cheaper. */
export function nim(args, { env, ...options } = {}) {
  return execa(process.execPath, [BIN, ...args], {
    reject: false,
    stripFinalNewline: false,
    ...(options.input === undefined && { stdin: 'ignore' }),
    env: { GITHUB_ACTIONS: undefined, GITHUB_STEP_SUMMARY: undefined, ...env },
    ...options,
  });
}

/** What `nim test` prints for a page of our own docs, whose commands find `nim` on the path. */
export async function testPage(page) {
  const path = folder();
  symlinkSync(BIN, join(path, 'nim'));
  return (await nim(['test', page], { cwd: ROOT, env: { PATH: `${path}:${process.env.PATH}` }, all: true })).all;
}

/** Grades `submissions` in `cwd` with `spec`, and gives the results by student id. Options need a new process. */
export async function grade(cwd, args = [], { spec = 'spec.yaml', submissions = 'class', ...options } = {}) {
  const start = Object.keys(options).length > 0 ? nim : warmNim;
  const run = await start(['grade', spec, submissions, ...args], { cwd, ...options });
  if (!run.stdout) return run;
  const results = JSON.parse(
    read(cwd, args.includes('--out') ? args[args.indexOf('--out') + 1] : 'nim-results', 'results.json'),
  );
  return {
    ...run,
    results,
    students: Object.fromEntries(results.results.map((result) => [result.submission.id, result])),
  };
}

export const verdicts = (result) => result.cases.map(({ verdict }) => verdict);

export async function until(condition) {
  while (!condition()) await sleep(10);
}

/** The ids of the live processes whose command line holds `text`. */
export function processesWith(text) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && read('/proc', pid, 'cmdline').includes(text);
    } catch {
      return false;
    }
  });
}

/** A small assignment in shell, which is quick to run: read a number and print its double. */
export const DOUBLER = {
  right: 'printf "Number: "; read n; echo "Double: $((n * 2))"\n',
  wrong: 'printf "Number: "; read n; echo "Double: $((n * n))"\n',
  spec: {
    name: 'Doubler',
    submission: { files: ['main.sh'], run: 'sh main.sh' },
    cases: [
      { name: 'two', input: [2], expect: 'Number: 2\nDouble: 4\n' },
      { name: 'five', points: 2, input: [5], expect: 'Number: 5\nDouble: 10\n' },
    ],
  },
};
