import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { attempt } from '../../base/attempt.ts';
import { readOnce, statFields } from './proc.ts';

const MAX_SWEEPS = 50;
const FEW_PIDS = 64;
const TASKKILL_MS = 5000;

/** Ends the process group that `root` leads, and the other processes named. */
export function killTree(root: number, pids: readonly number[]): void {
  // Most are gone already, which `process.kill` reports by an exception, and a stack trace costs more than the call.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  for (const pid of [-root, ...pids]) attempt(() => process.kill(pid, 'SIGKILL'));
  Error.stackTraceLimit = stackTraceLimit;
}

/** Only for a process whose end has not been seen. Until then we hold its handle, so no other can be given its id. */
export function killOnWindows(root: number): void {
  // By its full path, since Windows looks in the current folder first.
  const taskkill = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  execaSync(taskkill, ['/pid', String(root), '/t', '/f'], { stdio: 'ignore', timeout: TASKKILL_MS, reject: false });
  // A school's policy may forbid taskkill. The program itself can always be ended.
  attempt(() => process.kill(root, 'SIGKILL'));
}

/**
 * Ends what slipped out of both the group and the tree, as a daemon does. Such a process is younger than `root`, and
 * is known by its session or by `mark`, an entry of the environment that no other run has. Linux only.
 */
export function killStrays(root: number, mark: string): void {
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    const newest = Number(attempt(() => readOnce('/proc/loadavg')?.split(' ')[4]));
    if (!newest || newest === root) return;
    // Process ids wrap round. While they have not, trying the few since `root` is quicker than listing all.
    const younger =
      newest > root && newest - root < FEW_PIDS
        ? Array.from({ length: newest - root }, (_, index) => root + 1 + index).filter((pid) =>
            existsSync(`/proc/${pid}`),
          )
        : readdirSync('/proc')
            .map(Number)
            .filter((pid) => pid > root || (newest < root && pid <= newest));
    const strays = younger.filter((pid) => attempt(() => belongs(pid, root, mark)));
    if (strays.length === 0) return;
    killTree(root, strays);
  }
}

function belongs(pid: number, root: number, mark: string): boolean {
  const [state, parent, , session] = statFields(readOnce(`/proc/${pid}/stat`) ?? ') Z');
  if (state === 'Z' || Number(parent) === process.pid) return false;
  return Number(session) === root || readFileSync(`/proc/${pid}/environ`).includes(`${mark}\0`);
}

/** False once it has ended, even if nobody has waited for it yet. */
export function isAlive(pid: number): boolean {
  if (process.platform === 'linux') {
    return attempt(() => statFields(readFileSync(`/proc/${pid}/stat`, 'latin1'))[0] !== 'Z') ?? false;
  }
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error instanceof Error && error.message.includes('EPERM');
  }
}
