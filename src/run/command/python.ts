// Which Python a name stands for. A file of that name proves nothing: macOS's /usr/bin/python3 and the Microsoft
// Store's python.exe may only offer to install one. So each is tried by running it.

import { isAbsolute } from 'node:path';
import { execaSync } from 'execa';
import { once } from '../../base/once.ts';

const NAMES = ['python3', 'python', 'py'];
const TRIAL_MS = 30_000;
// Code page or not, ASCII arrives whole.
const SAY_WHERE = 'import sys; print(*map(ord, sys.executable))';

export function isPythonName(name: string): boolean {
  return NAMES.includes(name);
}

/** The names to look for, best first. Only Linux can be trusted to have the one that a spec gives. */
export function pythonNames(name: string, platform = process.platform): string[] {
  return platform === 'linux' ? [name] : [...new Set([name, ...NAMES])];
}

/** The program to start for a candidate, or undefined if it does not run. Trying costs a process, and every run asks. */
export const tryPython = once(process.platform === 'win32' ? behind : ifRuns);

function ifRuns(candidate: string): string | undefined {
  const { exitCode } = execaSync(candidate, ['--version'], { stdio: 'ignore', timeout: TRIAL_MS, reject: false });
  // With no status the machine is short of something, which is no reason to grade with another Python.
  return exitCode ? undefined : candidate;
}

/** py.exe and a version manager's batch file only start the real one, and choose it by the user's own environment. */
function behind(candidate: string): string | undefined {
  const { failed, stdout } = execaSync(candidate, ['-c', SAY_WHERE], { timeout: TRIAL_MS, reject: false });
  if (failed) return undefined;
  const path = String.fromCodePoint(...(stdout.match(/\d+/g) ?? []).map(Number));
  return isAbsolute(path) ? path : undefined;
}
