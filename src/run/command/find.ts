import { lstatSync } from 'node:fs';
import { basename, delimiter, dirname, resolve } from 'node:path';
import which from 'which';
import { attempt } from '../../base/attempt.ts';
import { UserError } from '../../base/user-error.ts';
import { isPythonName, pythonNames, tryPython } from './python.ts';

const WINDOWS_ENDINGS = ['.com', '.exe', '.bat', '.cmd'];

/** Where a program would be found, as a shell in `cwd` looks for it. On Windows and macOS, a Python must also work. */
export function findProgram(name: string, path: string, cwd: string): string | undefined {
  if (isPythonName(name) && process.platform !== 'linux') return findPython(name, path, cwd);
  return placesOf(name, path, cwd).next().value;
}

/** One that came with the system, whatever PATH says. */
export function findSystemProgram(name: string): string | undefined {
  return findProgram(name, '/usr/bin:/bin', '/');
}

/** The first on the path that runs. A version manager's shim is taken on trust: if it fails, no other is wanted. */
export function findPython(name: string, path: string, cwd: string): string | undefined {
  for (const each of pythonNames(name)) {
    for (const candidate of placesOf(each, path, cwd)) {
      const isShim = process.platform !== 'win32' && basename(dirname(candidate)) === 'shims';
      const python = isShim ? candidate : tryPython(candidate);
      if (python) return python;
    }
  }
  return undefined;
}

export function missingProgram(name: string): UserError {
  if (isPythonName(name)) {
    return new UserError(
      `Cannot run "${name}": it is not installed, or not on PATH. Install Python from python.org, and open a new terminal.`,
    );
  }
  const advice = /[/\\]/.test(name)
    ? 'there is no such file, or it is not executable. Fix that, or change the command.'
    : 'it is not installed, or not on PATH. Install it, and open a new terminal.';
  return new UserError(`Cannot run "${name}": ${advice}`);
}

export function isWindowsProgram(path: string): boolean {
  return WINDOWS_ENDINGS.some((ending) => path.toLowerCase().endsWith(ending));
}

function* placesOf(name: string, path: string, cwd: string): Generator<string, undefined> {
  const isPath = /[/\\]/.test(name);
  for (const folder of isPath ? [''] : path.split(delimiter)) {
    const found =
      process.platform === 'win32'
        ? onWindows(resolve(cwd, folder.replaceAll('"', ''), name), isPath)
        : which.sync(resolve(cwd, folder, name), { nothrow: true });
    if (found) yield found;
  }
}

/** `which` follows links, and the Store's programs are links that only starting them may follow. */
function onWindows(path: string, mayBeScript: boolean): string | undefined {
  const names = isWindowsProgram(path) ? [path] : WINDOWS_ENDINGS.map((ending) => path + ending);
  const isFile = (each: string) => attempt(() => lstatSync(each, { throwIfNoEntry: false })?.isDirectory()) === false;
  return [...names, ...(mayBeScript ? [path] : [])].find(isFile);
}
