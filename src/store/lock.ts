import { closeSync, constants, openSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/disk/paths.ts';
import { codeOf, UserError } from '../base/user-error.ts';
import { isAlive } from '../run/process/kill.ts';
import { statFields } from '../run/process/proc.ts';

// A lock from another machine cannot be checked against its process, so its holder keeps touching it.
const TOUCH_MS = 10_000;
const STALE_MS = 60_000;
const TRIES = 4;
// The review page holds it for moments, to write the reports, and that is no reason for a run to fail.
const BRIEF = 'brief_';
const TRIES_IF_BRIEF = 1000;
// Windows soon gives a process's id to another. But a file that is opened with this flag of libuv's cannot be opened
// again until its holder is gone.
const UNSHARED = 0x10000000;
const isWindows = process.platform === 'win32';

export class FolderInUse extends UserError {}

/**
 * Takes a folder for this process alone, and gives the function that frees it. Each contender leaves its own file and
 * then looks for others, so two cannot both win, and the file of a killed run is simply cleared.
 */
export async function lock(folder: string, brief = false): Promise<() => void> {
  const machine = encodeURIComponent(hostname());
  const own = `lock-${process.pid}-${startOf(process.pid)}-${brief ? BRIEF : ''}${Math.random().toString(36).slice(2)}-${machine}`;
  const path = join(folder, own);
  let descriptor: number;
  const free = () => {
    closeSync(descriptor);
    rmSync(path, { force: true });
  };
  for (let tries = 1; ; tries++) {
    descriptor = openSync(path, constants.O_WRONLY | constants.O_CREAT | (isWindows ? UNSHARED : 0));
    const holder = readdirSync(folder).find((name) => name !== own && isHeld(folder, name, machine));
    if (!holder) break;
    free();
    if (tries >= (holder.includes(`-${BRIEF}`) ? TRIES_IF_BRIEF : TRIES)) {
      throw new FolderInUse(
        `Another run (process ${holder.split('-')[1]}) is using ${displayPath(dirname(folder))}. Wait for it to end, or choose another folder with --out.`,
      );
    }
    await sleep(20 + 100 * Math.random());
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
