import { constants } from 'node:os';
import { execa } from 'execa';
import type { Channel } from './channel.ts';
import type { Ending } from './run.ts';

export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** The status comes through a shell or sandbox. */
  indirect: boolean;
  /** Given to the program as descriptors 3 and up. */
  descriptors: number[];
}

export interface Launched {
  pid: number;
  ended: Promise<Ending>;
}

/** Starts a program in a session of its own, so that it and its children can be ended as one. */
export async function launch(
  { argv, cwd, env, indirect, descriptors }: Launch,
  channel: Channel,
  terminal?: string,
): Promise<Launched> {
  // A session's leader gains a controlling terminal by opening one. /dev/tty, and so getpass, need that.
  const [file = '', ...args] = terminal ? ['/bin/sh', '-c', `exec <>"$0"; ${EXEC}`, terminal, ...argv] : argv;
  // execa's types allow only small descriptor numbers, though it takes any.
  const stdio = [...channel.stdio, ...descriptors] as unknown as ['pipe', 'pipe', 'pipe'];
  const subprocess = execa(file, args, {
    cwd,
    env,
    extendEnv: false,
    stdio,
    detached: process.platform !== 'win32',
    cleanup: false,
    buffer: false,
    reject: false,
  });
  if (subprocess.pid === undefined) throw new Error((await subprocess).originalMessage);
  channel.attach(subprocess);
  return {
    pid: subprocess.pid,
    ended: new Promise((resolve) =>
      subprocess.once('exit', (status, signal) => resolve(endingOf(status, signal, indirect))),
    ),
  };
}

/** The end of a shell script that hands over to its arguments, less the variables that a shell sets by itself. */
export const EXEC = 'unset PWD OLDPWD SHLVL; exec "$@"';

function endingOf(status: number | null, signal: string | null, indirect: boolean): Ending {
  const relayed = indirect
    ? Object.entries(constants.signals).find(([, number]) => status === 128 + number)?.[0]
    : undefined;
  const name = signal ?? relayed;
  if (name === 'SIGXCPU') return { kind: 'timed-out', clock: 'cpu' };
  if (name === undefined) return { kind: 'exited', status: status ?? 0 };
  return status === null ? { kind: 'signalled', signal: name } : { kind: 'signalled', signal: name, status };
}
