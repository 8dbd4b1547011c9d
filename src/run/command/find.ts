import { delimiter, resolve } from 'node:path';
import which from 'which';
import { UserError } from '../../base/user-error.ts';

/** Where a program would be found, as a shell in `cwd` looks for it. */
export function findProgram(name: string, path: string, cwd: string): string | undefined {
  const folders = path.split(delimiter).map((folder) => resolve(cwd, folder));
  const wanted = /[/\\]/.test(name) ? resolve(cwd, name) : name;
  return which.sync(wanted, { path: folders.join(delimiter), nothrow: true }) ?? undefined;
}

export function missingProgram(name: string): UserError {
  const cause = /[/\\]/.test(name)
    ? 'there is no such file, or it is not executable'
    : 'it is not installed, or not on PATH';
  return new UserError(`Cannot run "${name}": ${cause}. Fix that, or change the command.`);
}
