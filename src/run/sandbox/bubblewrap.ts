// Runs inside bubblewrap. docs/sandbox.md lists what this guarantees.

import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { STABLE_FOLDER } from '../command/environment.ts';
import type { Toolchain } from '../command/toolchain.ts';
import type { Connection } from '../connection.ts';
import { type Launcher, NotStarted, type Started } from '../launcher.ts';
import type { Child } from '../process/child.ts';
import { pause } from '../process/pause.ts';
import { copyInto, makeFolder, RUN_FOLDERS } from '../scratch.ts';
import { sharingShell } from '../shell/sharing.ts';
import type { Driver } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { carryOver } from './carry-over.ts';
import { furnishEtc } from './etc.ts';
import { SandboxPlans } from './plans.ts';
import { firstUid, UIDS_PER_GRADER } from './users.ts';

// Looks, and not time, are counted, so that a stall of ours is not taken for the sandbox's.
const START = { looks: 10_000, pauseMs: 3 };

/**
 * Throws, with the reason, where there can be no sandbox. Whether it works shows only on a run.
 *
 * The sandbox waits for our word just before the program, and we fill its capped folder through /proc. That spares each run
 * a `cp`, and lets us hold the folder open, which would otherwise die with the sandbox.
 */
export function bubblewrapLauncher(
  toolchain: Toolchain,
  secrets: readonly string[],
  ownFolder: string,
  hasSize: boolean,
): Launcher {
  const isRoot = process.getuid?.() === 0;
  const first = firstUid() ?? 0;
  if (isRoot && !first) throw new Error('root has no other user to become here');
  const etc = join(ownFolder, 'etc');
  const plans = new SandboxPlans(toolchain, secrets, ownFolder, etc, hasSize);
  const uids = Array.from({ length: UIDS_PER_GRADER }, (_, index) => first + index);
  if (isRoot) furnishEtc(etc, uids, uids);
  else furnishEtc(etc, [process.getuid?.() ?? 0], [process.getgid?.() ?? 0]);

  const uidsInUse = new Set<number>();
  const takeUid = ({ releases }: Connection) => {
    let uid = first;
    while (uidsInUse.has(uid)) uid++;
    uidsInUse.add(uid);
    releases.add(() => uidsInUse.delete(uid));
    return uid;
  };

  const launcher: Launcher<Started> = async (request, connection) => {
    const uid = isRoot ? takeUid(connection) : undefined;
    const { child, pid, start } = await standReady(plans, request, connection, uid);
    const held = openFolder(pid, uid, connection.host.driver);
    const release = () => closeSync(held);
    connection.releases.add(release);
    if (fstatSync(held).dev === statSync(STABLE_FOLDER).dev) throw new Error('its sandbox is only half made');
    const folder = `/proc/self/fd/${held}`;
    if (request.workspace?.path) carryOver(request.workspace.path, folder, uid);
    else fill(folder, request, uid);
    if (request.workspace) {
      connection.releases.delete(release);
      request.workspace.keep(folder, release);
    }
    if (!connection.isFork) child.channel.drain();
    await start();
    return { child, folder: join(folder, 'work') };
  };
  return sharingShell(launcher, { isConfined: true });
}

/** Makes a sandbox, as a fork if it can, whose program has yet to `start`. `pid` is a process inside it. */
async function standReady(plans: SandboxPlans, request: RunRequest, connection: Connection, uid: number | undefined) {
  const { servers, driver } = connection.host;
  for (const { server, job: wanted } of servers ? plans.warm(request, driver, uid, servers.folder()) : []) {
    const fork = await servers?.fork(server);
    if (!fork) continue;
    const job = fork.canTakeLines ? wanted : { ...wanted, lines: [] };
    const child = connection.adopt(fork, { handshake: true, uid }, job);
    if (!job.isLight) child.init = fork.pid;
    return { child, pid: fork.pid, start: () => fork.start(job, child.channel) };
  }
  const child = await connection.spawn(plans.cold(request, driver, uid));
  return { child, pid: await untilReady(child), start: () => child.spawned.handshake?.write('\n') };
}

function fill(folder: string, { folder: files, home = [] }: RunRequest, uid: number | undefined): void {
  for (const name of RUN_FOLDERS) makeFolder(join(folder, name), uid);
  if (typeof files !== 'string') copyInto(join(folder, 'work'), files, uid);
  copyInto(join(folder, 'home'), home, uid);
}

/** Gives the id of the shell that stands ready to start the program. */
async function untilReady(child: Child): Promise<number> {
  let isReady = false;
  const said = new Promise((resolve) => child.spawned.handshake?.once('data', resolve)).then(() => (isReady = true));
  for (let look = 0; look < START.looks && !child.ending(); look++) {
    await (isReady ? pause(START.pauseMs) : Promise.race([said, pause(START.pauseMs)]));
    const [init, shell] = isReady ? child.look().slice(-2) : [];
    // Only once init sleeps is it sure to have tied its life to ours.
    if (!init || !shell || init.busy) continue;
    child.init = init.pid;
    return shell.pid;
  }
  throw new NotStarted('its sandbox never got going');
}

/** Root in a container may not look into another user's process, except with that user's file rights. */
function openFolder(pid: number, uid: number | undefined, { libc }: Driver): number {
  const open = () => openSync(`/proc/${pid}/root${STABLE_FOLDER}`, 'r');
  return uid === undefined || !libc ? open() : (attempt(open) ?? libc.asUser(uid, open));
}
