// Starts a program in a session of its own, so that it and its children can be ended as one.
import { closeSync } from 'node:fs';
import { Socket } from 'node:net';
import { constants } from 'node:os';
import type { Duplex } from 'node:stream';
import { findProgram } from '../command/find.ts';
import type { Channel } from '../terminal/channel.ts';
import type { Ending } from '../types.ts';
import type { Job } from './job.ts';
import type { StrayMark } from './kill.ts';
import type { Libc } from './libc.ts';
import { spawnOnWindows } from './windows.ts';

/** All that it takes to start one process. */
export interface LaunchPlan {
  argv: string[];
  /** Where the first word was found, if that is known already. */
  file?: string | undefined;
  /** A program, by its absolute path and with its options, that hands over to the rest. */
  wrapper?: string[] | undefined;
  cwd: string;
  env: Record<string, string>;
  /** The status comes through a shell or sandbox. */
  indirect: boolean;
  /** Given to the program as descriptors 3 and up. */
  descriptors: number[];
  /** The descriptor after those is a socket, whose other end is ours, and so closes if we are killed. */
  handshake?: boolean;
  /** The kernel's limits, for when we are not there to watch. Only a submission has them. */
  backstop: { cpuSeconds: number; fileBytes: number } | undefined;
  /** Through pipes, stderr keeps its place in the dialogue only if it shares stdout's. */
  joinsStderr: boolean;
  /** A later process makes the terminal its own, so the first must not. */
  claimsTerminal?: boolean;
  /** The user that the program comes to run as, if that is not us. */
  uid?: number | undefined;
  /** What a process that leaves the tree is still known by. A sandbox lets none leave. */
  strayMark?: StrayMark;
}

export interface Spawned {
  pid: number;
  handshake: Duplex | undefined;
  /** Windows only. */
  job?: Job | undefined;
  /** Undefined while it runs. */
  ending(): Ending | undefined;
}

/** The end of a shell script that hands over to its arguments, less the variables that a shell sets by itself. */
export const EXEC = 'unset PWD OLDPWD SHLVL; exec "$@"';

const [RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_CORE] = [0, 1, 4];

/** Whatever the quick way cannot start goes the portable way, where a shell says what is wrong with it. */
export async function spawn(
  plan: LaunchPlan,
  channel: Channel,
  terminal: string | undefined,
  libc: Libc | undefined,
): Promise<Spawned> {
  if (process.platform === 'win32') return spawnOnWindows(plan, channel);
  return (libc && spawnDirectly(plan, channel, terminal, libc)) ?? spawnWithExeca(plan, channel, terminal);
}

function spawnDirectly(
  plan: LaunchPlan,
  channel: Channel,
  terminal: string | undefined,
  { spawner, socketPair }: Libc,
): Spawned | undefined {
  const { argv, cwd, env, backstop, wrapper = [] } = plan;
  const file = plan.file ?? findProgram(argv[0] ?? '', env.PATH ?? '', cwd);
  const descriptors = [...channel.stdio, ...plan.descriptors];
  if (!spawner || !file || plan.joinsStderr || !descriptors.every((each) => each !== 'pipe')) return undefined;
  const [ours, theirs] = plan.handshake ? socketPair() : [];
  if (theirs !== undefined) descriptors.push(theirs);
  const pid = spawner.spawn({ file: wrapper[0] ?? file, argv: [...wrapper, ...argv], cwd, env, descriptors, terminal });
  const handshake = ours === undefined ? undefined : new Socket({ fd: ours });
  if (theirs !== undefined) closeSync(theirs);
  if (pid === undefined) {
    handshake?.destroy();
    return undefined;
  }
  if (backstop) {
    spawner.limit(pid, RLIMIT_CORE, 0, 0);
    spawner.limit(pid, RLIMIT_CPU, backstop.cpuSeconds, backstop.cpuSeconds + 1);
    spawner.limit(pid, RLIMIT_FSIZE, backstop.fileBytes, backstop.fileBytes);
  }
  channel.attach({ stdin: null, stdout: null, stderr: null });
  let ending: Ending | undefined;
  return {
    pid,
    handshake,
    ending() {
      const reaped = ending ? undefined : spawner.reap(pid);
      if (reaped) {
        ending =
          'status' in reaped
            ? endingOf(reaped.status, null, plan.indirect)
            : endingOf(null, signalName(reaped.signal) ?? `signal ${reaped.signal}`, false);
      }
      return ending;
    },
  };
}

async function spawnWithExeca(plan: LaunchPlan, channel: Channel, terminal: string | undefined): Promise<Spawned> {
  const { execa } = await import('execa');
  const { argv, cwd, env, wrapper = [] } = plan;
  const script = [
    // A session's leader gains a controlling terminal by opening one. /dev/tty, and so getpass, need that.
    ...(terminal ? ['exec <>"$TTY_PATH"; unset TTY_PATH'] : []),
    ...(plan.joinsStderr ? ['exec 2>&1'] : []),
    ...(plan.backstop ? [backstopScript(plan.backstop)] : []),
    EXEC,
  ];
  const [file = '', ...args] = [...wrapper, '/bin/sh', '-c', script.join('; '), 'sh', ...argv];
  // execa's types allow only small descriptor numbers, though it takes any.
  const stdio = [...channel.stdio, ...plan.descriptors, ...(plan.handshake ? ['pipe'] : [])] as unknown as [
    'pipe',
    'pipe',
    'pipe',
  ];
  const subprocess = execa(file, args, {
    cwd,
    env: { ...env, TTY_PATH: terminal },
    extendEnv: false,
    stdio,
    detached: true,
    cleanup: false,
    buffer: false,
    reject: false,
  });
  if (subprocess.pid === undefined) throw new Error((await subprocess).originalMessage);
  channel.attach(subprocess);
  let ending: Ending | undefined;
  subprocess.once('exit', (status, signal) => {
    ending = endingOf(status, signal, plan.indirect);
  });
  // What Node calls a pipe is a socket.
  const handshake = plan.handshake ? (subprocess.stdio.at(-1) as Duplex) : undefined;
  return { pid: subprocess.pid, handshake, ending: () => ending };
}

/** ulimit counts file sizes in 512s. It fails where a limit is lower already, which is no harm. */
export function backstopScript({ cpuSeconds, fileBytes }: NonNullable<LaunchPlan['backstop']>): string {
  return `{ ulimit -c 0; ulimit -t ${cpuSeconds + 1}; ulimit -S -t ${cpuSeconds}; ulimit -f ${fileBytes / 512}; } 2>/dev/null`;
}

function endingOf(status: number | null, signal: string | null, indirect: boolean): Ending {
  const name = signal ?? (indirect && status !== null && status > 128 ? signalName(status - 128) : undefined);
  if (name === 'SIGXCPU') return { kind: 'timed-out', clock: 'cpu' };
  if (name === undefined) return { kind: 'exited', status: status ?? 0 };
  return status === null ? { kind: 'signalled', signal: name } : { kind: 'signalled', signal: name, status };
}

function signalName(number: number): string | undefined {
  return Object.entries(constants.signals).find(([, each]) => each === number)?.[0];
}
