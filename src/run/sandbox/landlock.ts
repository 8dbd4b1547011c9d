// Confines a run where there are no namespaces: with Landlock and seccomp, and under root as another user too.
// runner/nim_warden.pl applies what is planned here. docs/sandbox.md lists what this guarantees.

import { once as next } from 'node:events';
import { chmodSync, constants, lchownSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { shellLine } from '../../base/command.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { once } from '../../base/once.ts';
import { runnerText } from '../../base/runners.ts';
import { MAX_TASKS, SCRATCH_BYTES, USER_NAME } from '../command/environment.ts';
import { findProgram, findSystemProgram } from '../command/find.ts';
import { standInsIn } from '../command/stand-ins.ts';
import type { Toolchain } from '../command/toolchain.ts';
import type { Connection } from '../connection.ts';
import { type Launcher, NotInstalled, NotStarted } from '../launcher.ts';
import { directLauncher } from '../process/direct.ts';
import { readOnce } from '../process/proc.ts';
import { throughShell } from '../process/shell.ts';
import type { Scratch } from '../scratch.ts';
import type { RunRequest } from '../types.ts';
import { CALLS } from './calls.ts';
import { handledBy, machineRules, RIGHTS, type Rule } from './landlock-rules.ts';
import { landlockFilter } from './seccomp.ts';
import { foldersAbove } from './shown.ts';

export interface Landlock {
  perl: string;
  /** The kernel's version of it. With 0 there is none, and only the other user confines a run. */
  abi: number;
}

type Job = Record<string, string | number | readonly string[]>;

const [TRUNCATION_SINCE, SIGNALS_SINCE] = [3, 6];
const USES_PROCESSES = /\b(?:multiprocessing|ProcessPoolExecutor|joblib|n_jobs)\b/;
const SCOPE_SIGNALS = 2;
const [CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH] = [1, 2];

/** Throws if the kernel cannot be asked. */
export async function findLandlock(): Promise<Landlock> {
  const ask = CALLS.get('landlock_create_ruleset');
  if (ask === undefined) throw new Error('it is used only on x86-64 and arm64');
  const perls = [findProgram('perl', process.env.PATH ?? '', '/'), findSystemProgram('perl')].flatMap(
    (perl) => perl ?? [],
  );
  let failure: unknown = new NotInstalled('it needs perl, which is not installed');
  for (const perl of new Set(perls)) {
    // A version manager's shim does not work with no environment.
    const run = await execa(perl, ['-e', `print syscall(${ask}, 0, 0, 1)`], {
      env: {},
      extendEnv: false,
      reject: false,
    });
    if (!run.failed) return { perl, abi: Math.max(0, Number(run.stdout) || 0) };
    failure = run.cause ?? new Error(`${perl} does not run`);
  }
  throw failure;
}

/** With `firstUid`, each run's folder has a user of its own. Whether it works shows only on a run. */
export function landlockLauncher(
  { perl, abi }: Landlock,
  toolchain: Toolchain,
  secrets: readonly string[],
  scratch: Scratch,
  firstUid: number | undefined,
): Launcher {
  const java = javaWrapper(toolchain, scratch);
  const ours = [standInsIn(scratch), ...java].map((folder): Rule => [RIGHTS.read, folder]);
  const shared = [...machineRules(toolchain.executables, secrets), ...ours];
  if (firstUid) chmodSync(scratch.root, 0o711);
  const asksFor = { truncation: abi < TRUNCATION_SINCE, signals: abi < SIGNALS_SINCE && !firstUid };
  const filterFor = once((semaphores: boolean) => landlockFilter({ ...asksFor, semaphores }).toString('hex'));
  const handled = handledBy(abi);
  const common: Job = {
    abi,
    handled,
    scoped: abi >= SIGNALS_SINCE ? SCOPE_SIGNALS : 0,
    call: [...CALLS].map((pair) => pair.join(' ')),
    nofollow: constants.O_NOFOLLOW,
    capability: abi && firstUid ? capabilityToReach([...toolchain.executables, scratch.root]) : 0,
    tasks: MAX_TASKS,
    bytes: SCRATCH_BYTES,
  };
  // A folder has one run at a time, and the steps of a case must be the same user.
  let folders = 0;
  const uidOf = once((_folder: string) => firstUid && firstUid + folders++);
  const argv = [perl, scratch.fileHolding(runnerText('nim_warden.pl'))];

  const launcher = directLauncher(
    { ...toolchain, path: [...java, toolchain.path].join(':') },
    {
      // No passwd names the user, and libraries look here first. git stops if its settings are there and cannot be read.
      env: (fresh) => ({ TMPDIR: fresh, USER: USER_NAME, LOGNAME: USER_NAME, GIT_CONFIG_NOSYSTEM: '1' }),
      async start(plan, connection, { fresh, isUsed }) {
        const uid = uidOf(fresh);
        // A used folder is theirs already, and may hold links to what must never be.
        for (const name of uid && !isUsed ? ['', ...readdirSync(fresh, { recursive: true, encoding: 'utf8' })] : []) {
          lchownSync(join(fresh, name), uid ?? 0, uid ?? 0);
        }
        // Neither the case's variables nor the student's folder may reach what starts before the confinement.
        const outer = { argv, cwd: '/', env: {}, handshake: true, claimsTerminal: true, clearsUp: true, uid };
        const child = await connection.spawn(outer);
        const { path } = child.channel;
        const { hook } = connection.request;
        const rules: Rule[] = [...shared, [RIGHTS.own, fresh]];
        if (path) rules.push([RIGHTS.device, path]);
        if (hook) rules.push([RIGHTS.read, hook]);
        await hand(connection, {
          ...common,
          filter: filterFor(needsSemaphores(connection.request.folder)),
          uid: uid ?? 0,
          folder: fresh,
          cwd: plan.cwd,
          rule: rules.map(([rights, each]) => `${rights & handled} ${each}`),
          variable: Object.entries(plan.env).map((pair) => pair.join('=')),
          word: throughShell(plan, path).argv,
        });
        child.init = child.spawned.pid;
        return child;
      },
    },
  );
  return Object.assign(launcher, {
    landlock: abi ? { cannotMove: abi < 2, interruptsSignals: asksFor.signals } : undefined,
  });
}

/** The folder, if any, of a `java` that knows what the real one would look up in /tmp and passwd. */
function javaWrapper({ path }: Toolchain, scratch: Scratch): string[] {
  const java = findProgram('java', path, '/');
  const flags = '"-Djava.io.tmpdir=$TMPDIR" "-Duser.home=$HOME" "-Duser.name=$USER"';
  return java ? [scratch.folderHolding({ java: `#!/bin/sh\nexec ${shellLine([java])} ${flags} "$@"\n` })] : [];
}

function needsSemaphores(folder: RunRequest['folder']): boolean {
  const isUser = ({ name, path }: NamedFile) =>
    name.endsWith('.py') && USES_PROCESSES.test(readFileSync(path, 'latin1'));
  return typeof folder !== 'string' && folder.some(isUser);
}

/** Settles once the program is confined, and has our word to start. */
async function hand({ child }: Connection, job: Job): Promise<void> {
  const fields = Object.entries(job).flatMap(([name, values]) => [values].flat().map((value) => `${name}=${value}`));
  if (fields.some((field) => field.includes('\0'))) throw new Error('its arguments or variables hold a NUL');
  const socket = child?.spawned.handshake;
  socket?.write(`${fields.join('\0')}\0\0`);
  const said = socket && (await Promise.race([next(socket, 'data'), next(socket, 'close')]).catch(() => []));
  if (!Buffer.isBuffer(said?.[0])) throw new NotStarted('its sandbox never got going');
  socket?.write('\n');
}

/** Another user may not pass through a folder such as /root. A capability lets it, and Landlock still says what it may open. */
function capabilityToReach(paths: readonly string[]): number {
  if (paths.flatMap(foldersAbove).every((folder) => statSync(folder).mode & constants.S_IXOTH)) return 0;
  const [, ours = '0'] = /^CapPrm:\t\w*(\w)$/m.exec(readOnce('/proc/self/status') ?? '') ?? [];
  // Docker gives root only the second.
  return [CAP_DAC_READ_SEARCH, CAP_DAC_OVERRIDE].find((each) => Number.parseInt(ours, 16) & (1 << each)) ?? 0;
}
