import { folder } from './nim.js';
import { warmNim } from './warm.js';

/** Runs `nim explore`, and gives its report as `found`. */
export async function explore(cwd, ...args) {
  const run = await warmNim(['explore', '--format', 'json', ...args], { cwd });
  return { ...run, found: run.stdout && JSON.parse(run.stdout) };
}

/** A folder with a class, from student id → the source of a Nim solution. */
export const nimClassOf = (sources) =>
  folder(Object.fromEntries(Object.entries(sources).map(([name, source]) => [`class/${name}/proj02.py`, source])));
