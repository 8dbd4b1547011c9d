import {
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/disk/paths.ts';
import { causeOf, codeOf, UserError } from '../base/user-error.ts';
import { isAlive } from '../run/process/kill.ts';
import { statFields } from '../run/process/proc.ts';

/** The folder, in an output folder, of our own files. */
export const STATE = '.nim';

// A lock from another machine cannot be checked against its process, so its holder keeps touching it.
const TOUCH_MS = 10_000;
const STALE_MS = 60_000;
// Only a run holds a lock for long. Any other holder is waited for.
const PATIENCE_MS = { run: 300, brief: 120_000 };
// Windows soon gives a process's id to another. But a file that is opened with this flag of libuv's cannot be opened
// again until its holder is gone.
const UNSHARED = 0x10000000;
const isWindows = process.platform === 'win32';

export class FolderInUse extends UserError {}

/** `run` and `reports` shut each other out. `store` is a lock of its own, so that a class can be marked while it is graded. */
type Purpose = 'run' | 'reports' | 'store';

/**
 * Takes an output folder for this process alone, and gives the function that frees it. Each contender leaves its own file and
 * then looks for others, so two cannot both win, and the file of a killed run is simply cleared.
 * A library's lock goes stale by the clock, so it cannot both be free at once after `kill -9` and outlast a suspended run.
 */
export async function lock(out: string, purpose: Purpose): Promise<() => void> {
  try {
    const folder = join(out, STATE, purpose === 'store' ? 'store' : '');
    mkdirSync(folder, { recursive: true });
    return await take(folder, purpose, out);
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    throw new UserError(
      `Cannot write to ${displayPath(out)}: ${causeOf(cause)}. Choose another folder, or work on a copy.`,
      { cause },
    );
  }
}

async function take(folder: string, purpose: Purpose, out: string): Promise<() => void> {
  const machine = encodeURIComponent(hostname());
  const own = `lock-${process.pid}-${startOf(process.pid)}-${purpose}_${Math.random().toString(36).slice(2)}-${machine}`;
  const path = join(folder, own);
  let descriptor: number;
  const free = () => {
    closeSync(descriptor);
    rmSync(path, { force: true });
  };
  for (const since = performance.now(); ; ) {
    descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT | (isWindows ? UNSHARED : 0));
    const holder = readdirSync(folder).find((name) => name !== own && isHeld(folder, name, machine));
    if (!holder) break;
    free();
    if (performance.now() - since > (holder.includes('-run_') ? PATIENCE_MS.run : PATIENCE_MS.brief)) {
      throw new FolderInUse(
        `Another run (process ${holder.split('-')[1]}) is using ${displayPath(out)}. Wait for it to end, or choose another folder with --out.`,
      );
    }
    await sleep((purpose === 'store' ? 10 : 100) * Math.random());
  }
  const timer = setInterval(() => attempt(() => utimesSync(path, new Date(), new Date())), TOUCH_MS).unref();
  const unhook = onExit(free);
  let isFreed = false;
  return () => {
    clearInterval(timer);
    unhook();
    if (!isFreed) free();
    isFreed = true;
  };
}

function isHeld(folder: string, name: string, ownMachine: string): boolean {
  const [, pid, start, machine] = /^lock-(\d+)-(\d*)-\w*-(.*)$/.exec(name) ?? [];
  if (!pid) return false;
  const touchedAt = attempt(() => statSync(join(folder, name)).mtimeMs) ?? 0;
  const isRunning = () =>
    isWindows ? isOpen(join(folder, name)) : isAlive(Number(pid)) && startOf(Number(pid)) === start;
  const held = machine === ownMachine ? isRunning() : Date.now() - touchedAt < STALE_MS;
  if (!held) rmSync(join(folder, name), { force: true });
  return held;
}

function isOpen(path: string): boolean {
  try {
    closeSync(openSync(path, 'r'));
    return false;
  } catch (error) {
    return codeOf(error) === 'EBUSY';
  }
}

/** Tells a process from a later one with the same id. */
function startOf(pid: number): string {
  return attempt(() => statFields(readFileSync(`/proc/${pid}/stat`, 'latin1'))[19]) ?? '';
}
