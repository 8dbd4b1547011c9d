// Runs inside bubblewrap. docs/sandbox.md lists what this guarantees.

import { closeSync, fstatSync, openSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { invocation, STABLE_FOLDER } from '../command/environment.ts';
import { findProgram } from '../command/find.ts';
import type { Toolchain } from '../command/toolchain.ts';
import { type LaunchContext, type Launched, type Launcher, NotStarted } from '../launcher.ts';
import { type Child, pause } from '../process/child.ts';
import { backstopScript, EXEC } from '../process/shell.ts';
import type { LaunchPlan } from '../process/spawn.ts';
import { copyInto, makeFolder, RUN_FOLDERS } from '../scratch.ts';
import type { Driver } from '../terminal/driver.ts';
import { needsTerminal, type RunRequest } from '../types.ts';
import { cappedBeforehand, cappedByBubblewrap } from './capped-folders.ts';
import { carryOver } from './carry-over.ts';
import { furnishEtc, HOST_NAME, STAND_INS } from './etc.ts';
import { mountArguments } from './mounts.ts';
import { becoming } from './other-user.ts';
import { seccompFilter } from './seccomp.ts';

const MAX_TASKS = 128;
const HOOK_FOLDER = '/.nim';
const UIDS_PER_GRADER = 256;
const FIRST_UID = 1_000_000_000 + process.pid * UIDS_PER_GRADER;
// Looks, and not time, are counted, so that a stall of ours is not taken for the sandbox's.
const START = { looks: 10_000, pauseMs: 3 };

export class Bubblewrap implements Launcher {
  private readonly toolchain: Toolchain;
  private readonly bwrap: string[];
  /** Set when we are root. */
  private readonly setpriv: string | undefined;
  private readonly filter: string | undefined;
  private readonly uidsInUse = new Set<number>();

  /** Throws, with the reason, where there can be no sandbox. Whether it works shows only on a run. */
  constructor(toolchain: Toolchain, secrets: readonly string[], ownFolder: string, { hasSize = true } = {}) {
    if (process.platform !== 'linux') throw new Error('bubblewrap runs only on Linux');
    const bwrap = findProgram('bwrap', process.env.PATH ?? '', '/');
    if (!bwrap) throw new Error('bubblewrap is not installed');
    this.toolchain = toolchain;
    this.setpriv = process.getuid?.() === 0 ? findProgram('setpriv', '/usr/bin:/bin', '/') : undefined;
    if (process.getuid?.() === 0 && !this.setpriv) throw new Error('setpriv, from util-linux, is not installed');
    const filter = seccompFilter();
    if (filter) {
      this.filter = join(ownFolder, 'seccomp');
      writeFileSync(this.filter, filter);
    }
    const etc = join(ownFolder, 'etc');
    const capped = hasSize ? cappedByBubblewrap() : cappedBeforehand(ownFolder);
    this.bwrap = [
      ...capped.before,
      bwrap,
      ...[
        '--unshare-pid',
        '--unshare-net',
        '--unshare-ipc',
        '--unshare-uts',
        '--hostname',
        HOST_NAME,
        '--die-with-parent',
        '--cap-drop',
        'ALL',
      ],
      // Root sets up as itself, since it alone can reach an interpreter under /root, and then becomes nobody special.
      ...(this.setpriv ? ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user']),
      ...(filter ? ['--seccomp', '4'] : []),
      ...['--proc', '/proc', '--dev', '/dev'],
      ...capped.args,
      ...['--remount-ro', '/dev'],
      ...mountArguments(toolchain.executables, secrets, etc),
    ];
    const uids = Array.from({ length: UIDS_PER_GRADER }, (_, index) => FIRST_UID + index);
    if (this.setpriv) furnishEtc(etc, uids, uids);
    else furnishEtc(etc, [process.getuid?.() ?? 0], [process.getgid?.() ?? 0]);
  }

  /**
   * The sandbox waits for our word just before the program, and we fill its capped folder through /proc. That spares each run
   * a `cp`, and lets us hold the folder open, which would otherwise die with the sandbox.
   */
  async launch(request: RunRequest, { driver, spawn }: LaunchContext): Promise<Launched> {
    const uid = this.setpriv ? this.takeUid() : undefined;
    let held: number | undefined;
    const close = () => {
      if (held !== undefined) closeSync(held);
      if (uid !== undefined) this.uidsInUse.delete(uid);
    };
    try {
      const child = await spawn({
        ...this.planFor(request, driver, uid),
        files: this.filter ? [this.filter] : [],
        handshake: true,
        uid,
      });
      held = openFolder(await untilReady(child), uid, driver);
      if (fstatSync(held).dev === statSync(STABLE_FOLDER).dev) throw new Error('its sandbox is only half made');
      const folder = `/proc/self/fd/${held}`;
      fill(folder, request, uid);
      if (request.workspace) {
        const kept = held;
        held = undefined;
        request.workspace.keep(folder, () => closeSync(kept));
      }
      child.channel.drain();
      child.handshake?.write('\n');
      return { child, folder: join(folder, 'work'), stabilise: (output) => output, close };
    } catch (error) {
      close();
      throw error;
    }
  }

  private planFor(request: RunRequest, driver: Driver, uid: number | undefined): LaunchPlan {
    const path = `${this.toolchain.path}:${STAND_INS}`;
    const socket = 3;
    const { argv, env, backstop, joinsStderr } = invocation(request, driver, `${STABLE_FOLDER}/home`, path);
    const script = [
      // bash calls the limit on processes -u, and dash -p.
      `ulimit -u ${MAX_TASKS} 2>/dev/null || ulimit -p ${MAX_TASKS} || exit`,
      ...(backstop ? [backstopScript(backstop)] : []),
      // --die-with-parent misses a death that comes before it is set. The socket closes whenever we die.
      `echo >&${socket} && read -r go <&${socket} || exit`,
      `exec ${socket}<&-`,
      `cd ${STABLE_FOLDER}/work || exit`,
      // The locale is set last, so that the programs on the way do not load it.
      'export LANG="$1"; shift',
      EXEC,
    ];
    const { hook } = request;
    if (hook) for (const [name, value] of Object.entries(env)) env[name] = value.replace(hook, HOOK_FOLDER);
    const { LANG = '', ...withoutLocale } = env;
    // Ctrl-C goes to all who share the terminal's session, and would end the sandbox from under a program that catches it.
    const claimsTerminal = needsTerminal(request.input);
    const setsid = claimsTerminal && findProgram('setsid', '/usr/bin:/bin', '/');
    if (claimsTerminal && !setsid) throw new Error('setsid, from util-linux, is not installed');
    const asUser = this.setpriv && uid ? [this.setpriv, ...becoming(uid)] : [];
    return {
      argv: [
        ...this.bwrap,
        ...(hook ? ['--ro-bind', hook, HOOK_FOLDER] : []),
        ...['--remount-ro', '/', '--chdir', '/'],
        '--',
        ...asUser,
        ...(setsid ? [setsid, '-c'] : []),
        ...this.toolchain.fixedLayout,
        '/bin/sh',
        '-c',
        script.join('\n'),
        'sh',
        LANG,
        ...argv,
      ],
      cwd: '/',
      env: withoutLocale,
      indirect: true,
      backstop: undefined,
      joinsStderr,
      claimsTerminal,
    };
  }

  /** The kernel counts processes by user, so each live sandbox on the machine gets a user of its own. */
  private takeUid(): number {
    let uid = FIRST_UID;
    while (this.uidsInUse.has(uid)) uid++;
    this.uidsInUse.add(uid);
    return uid;
  }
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
    // The outer bubblewrap only waits for the init inside, which adopts every orphan.
    child.innerRoot = init.pid;
    return shell.pid;
  }
  throw new NotStarted('its sandbox never got going');
}

/** Root in a container may not look into another user's process, except with that user's file rights. */
function openFolder(pid: number, uid: number | undefined, { libc }: Driver): number {
  const open = () => openSync(`/proc/${pid}/root${STABLE_FOLDER}`, 'r');
  return uid === undefined || !libc ? open() : (attempt(open) ?? libc.asUser(uid, open));
}
