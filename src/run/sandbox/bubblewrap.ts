// Runs inside bubblewrap. docs/sandbox.md lists what this guarantees.

import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { STABLE_FOLDER } from '../command/environment.ts';
import type { Toolchain } from '../command/toolchain.ts';
import { type LaunchContext, type Launched, type Launcher, NotStarted } from '../launcher.ts';
import { type Child, pause } from '../process/child.ts';
import type { LaunchPlan } from '../process/spawn.ts';
import { copyInto, makeFolder, RUN_FOLDERS } from '../scratch.ts';
import type { Driver } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { carryOver } from './carry-over.ts';
import { furnishEtc } from './etc.ts';
import { SandboxPlans } from './plans.ts';

const UIDS_PER_GRADER = 256;
const FIRST_UID = 1_000_000_000 + process.pid * UIDS_PER_GRADER;
// Looks, and not time, are counted, so that a stall of ours is not taken for the sandbox's.
const START = { looks: 10_000, pauseMs: 3 };

/** A sandbox that is made, and whose program has yet to start. */
interface Standing {
  child: Child;
  /** A process inside it. */
  pid: number;
  start(): unknown;
}

export class Bubblewrap implements Launcher {
  private readonly plans: SandboxPlans;
  private readonly isRoot = process.getuid?.() === 0;
  private readonly uidsInUse = new Set<number>();

  /** Throws, with the reason, where there can be no sandbox. Whether it works shows only on a run. */
  constructor(toolchain: Toolchain, secrets: readonly string[], ownFolder: string, { hasSize = true } = {}) {
    if (process.platform !== 'linux') throw new Error('bubblewrap runs only on Linux');
    const etc = join(ownFolder, 'etc');
    this.plans = new SandboxPlans(toolchain, secrets, ownFolder, etc, hasSize);
    const uids = Array.from({ length: UIDS_PER_GRADER }, (_, index) => FIRST_UID + index);
    if (this.isRoot) furnishEtc(etc, uids, uids);
    else furnishEtc(etc, [process.getuid?.() ?? 0], [process.getgid?.() ?? 0]);
  }

  /**
   * The sandbox waits for our word just before the program, and we fill its capped folder through /proc. That spares each run
   * a `cp`, and lets us hold the folder open, which would otherwise die with the sandbox.
   */
  async launch(request: RunRequest, context: LaunchContext): Promise<Launched> {
    const uid = this.isRoot ? this.takeUid() : undefined;
    let held: number | undefined;
    const close = () => {
      if (held !== undefined) closeSync(held);
      if (uid !== undefined) this.uidsInUse.delete(uid);
    };
    try {
      const { child, pid, start } =
        (await this.forked(request, context, uid)) ??
        (await spawned(context, this.plans.cold(request, context.driver, uid)));
      held = openFolder(pid, uid, context.driver);
      if (fstatSync(held).dev === statSync(STABLE_FOLDER).dev) throw new Error('its sandbox is only half made');
      const folder = `/proc/self/fd/${held}`;
      fill(folder, request, uid);
      if (request.workspace) {
        const kept = held;
        held = undefined;
        request.workspace.keep(folder, () => closeSync(kept));
      }
      child.channel.drain();
      await start();
      return { child, folder: join(folder, 'work'), stabilise: (output) => output, close };
    } catch (error) {
      close();
      throw error;
    }
  }

  private async forked(
    request: RunRequest,
    context: LaunchContext,
    uid: number | undefined,
  ): Promise<Standing | undefined> {
    const { servers, driver } = context;
    for (const { server, job } of servers ? this.plans.warm(request, driver, uid, servers.folder()) : []) {
      const fork = await servers?.fork(server);
      if (!fork) continue;
      const child = context.adopt(fork, { handshake: true, uid });
      child.init = fork.pid;
      return { child, pid: fork.pid, start: () => fork.start(job, child.channel) };
    }
    return undefined;
  }

  /** The kernel counts processes by user, so each live sandbox on the machine gets a user of its own. */
  private takeUid(): number {
    let uid = FIRST_UID;
    while (this.uidsInUse.has(uid)) uid++;
    this.uidsInUse.add(uid);
    return uid;
  }
}

async function spawned({ spawn }: LaunchContext, plan: LaunchPlan): Promise<Standing> {
  const child = await spawn(plan);
  return { child, pid: await untilReady(child), start: () => child.handshake?.write('\n') };
}

function fill(folder: string, { workspace, folder: files, home = [] }: RunRequest, uid: number | undefined): void {
  if (workspace?.path) {
    carryOver(workspace.path, folder, uid);
    return;
  }
  for (const name of RUN_FOLDERS) makeFolder(join(folder, name), uid);
  if (typeof files !== 'string') copyInto(join(folder, 'work'), files, uid);
  copyInto(join(folder, 'home'), home, uid);
}

/** Gives the id of the shell that stands ready to start the program. */
async function untilReady(child: Child): Promise<number> {
  let isReady = false;
  const said = new Promise((resolve) => child.handshake?.once('data', resolve)).then(() => (isReady = true));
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
