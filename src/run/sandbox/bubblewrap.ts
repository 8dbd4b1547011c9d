// Runs inside bubblewrap. docs/sandbox.md lists what this guarantees.

import { closeSync, fstatSync, openSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { invocation, SCRATCH_BYTES, type Setting, STABLE_FOLDER, STARTED } from '../command/environment.ts';
import { findProgram } from '../command/parse.ts';
import type { Toolchain } from '../command/toolchain.ts';
import { backstopScript, EXEC } from '../process/spawn.ts';
import { copyInto, makeFolder, RUN_FOLDERS } from '../scratch.ts';
import type { Driver } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { mountArguments } from './mounts.ts';
import { becoming } from './other-user.ts';
import { seccompFilter } from './seccomp.ts';

const MAX_TASKS = 128;
const SHARED_MEMORY_BYTES = 32 * 2 ** 20;
const FIRST_UID = 1_000_000_000;
const UIDS_PER_GRADER = 256;

export class Sandbox {
  private readonly toolchain: Toolchain;
  private readonly bwrap: string[];
  /** Set when we are root. */
  private readonly setpriv: string | undefined;
  private readonly filter: string | undefined;
  private readonly uidsInUse = new Set<number>();

  /** Throws, with the reason, where there can be no sandbox. Whether it works shows only on a run. */
  constructor(toolchain: Toolchain, secrets: readonly string[], ownFolder: string) {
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
    this.bwrap = [
      bwrap,
      ...[
        '--unshare-pid',
        '--unshare-net',
        '--unshare-ipc',
        '--unshare-uts',
        '--hostname',
        'sandbox',
        '--die-with-parent',
        '--cap-drop',
        'ALL',
      ],
      // Root sets up as itself, since it alone can reach an interpreter under /root, and then becomes nobody special.
      ...(this.setpriv ? ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user']),
      ...(filter ? ['--seccomp', '3'] : []),
      ...['--proc', '/proc', '--dev', '/dev'],
      ...['--perms', '1777', '--size', String(SHARED_MEMORY_BYTES), '--tmpfs', '/dev/shm', '--remount-ro', '/dev'],
      ...['--perms', '1777', '--size', String(SCRATCH_BYTES), '--tmpfs', STABLE_FOLDER],
      ...mountArguments(toolchain.executables, secrets, join(ownFolder, 'etc')),
      ...['--remount-ro', '/', '--chdir', '/'],
    ];
  }

  /**
   * The sandbox stops itself just before the program, and we fill its capped folder through /proc. That spares each run
   * a `cp`, and lets us hold the folder open, which would otherwise die with the sandbox.
   */
  setting(request: RunRequest, driver: Driver): Setting {
    const { argv, env, backstop, joinsStderr } = invocation(request, driver, `${STABLE_FOLDER}/home`, this.toolchain);
    const descriptors = this.filter ? [openSync(this.filter, 'r')] : [];
    const uid = this.setpriv ? this.takeUid() : undefined;
    const script = [
      // bash calls the limit on processes -u, and dash -p.
      `ulimit -u ${MAX_TASKS} 2>/dev/null || ulimit -p ${MAX_TASKS} || exit`,
      ...(backstop ? [backstopScript(backstop)] : []),
      'kill -STOP $$',
      `cd ${STABLE_FOLDER}/work || exit`,
      // The locale is set last, so that the programs on the way do not load it.
      `export LANG="$1"; shift; printf '\\${STARTED}'`,
      EXEC,
    ];
    const { LANG = '', ...withoutLocale } = env;
    const asUser = this.setpriv && uid ? [this.setpriv, ...becoming(uid)] : [];
    let held: number | undefined;
    let init: number | undefined;
    return {
      argv: [...this.bwrap, '--', ...asUser, '/bin/sh', '-c', script.join('\n'), 'sh', LANG, ...argv],
      file: this.bwrap[0],
      cwd: '/',
      env: withoutLocale,
      indirect: true,
      backstop: undefined,
      joinsStderr,
      descriptors,
      uid,
      announces: true,
      stabilise: (output) => output,
      // The outer bubblewrap only waits for the init inside, which adopts every orphan.
      innerRoot: () => init,
      observe(processes) {
        const paused = held === undefined ? processes.find(({ stopped }) => stopped) : undefined;
        if (!paused) return;
        held = openFolder(paused.pid, uid, driver);
        if (fstatSync(held).dev === statSync(STABLE_FOLDER).dev) throw new Error('its sandbox was stopped half made');
        init = processes[processes.indexOf(paused) - 1]?.pid;
        const folder = `/proc/self/fd/${held}`;
        for (const name of RUN_FOLDERS) makeFolder(join(folder, name), uid);
        if (typeof request.folder !== 'string') copyInto(join(folder, 'work'), request.folder, uid);
        process.kill(paused.pid, 'SIGCONT');
      },
      leftIn: () => `/proc/self/fd/${held}/work`,
      close: () => {
        for (const descriptor of [...descriptors, held]) if (descriptor !== undefined) closeSync(descriptor);
        if (uid !== undefined) this.uidsInUse.delete(uid);
      },
    };
  }

  /** The kernel counts processes by user, so each live sandbox on the machine gets a user of its own. */
  private takeUid(): number {
    let uid = FIRST_UID + process.pid * UIDS_PER_GRADER;
    while (this.uidsInUse.has(uid)) uid++;
    this.uidsInUse.add(uid);
    return uid;
  }
}

/** Root in a container may not look into another user's process, except with that user's file rights. */
function openFolder(pid: number, uid: number | undefined, { libc }: Driver): number {
  const open = () => openSync(`/proc/${pid}/root${STABLE_FOLDER}`, 'r');
  return uid === undefined || !libc ? open() : (attempt(open) ?? libc.asUser(uid, open));
}
