// Starts a program with execa, in a session of its own, so that it and its children can be ended as one.
import { closeSync, openSync } from 'node:fs';
import type { Duplex } from 'node:stream';
import { execa } from 'execa';
import type { Channel } from '../terminal/driver.ts';
import { Pipes } from '../terminal/pipes.ts';
import type { Ending } from '../types.ts';
import { needDescriptors } from './descriptors.ts';
import { endingOf, sandboxEndingOf } from './ending.ts';
import { type Job, jobFor, loadKernel } from './job.ts';
import { throughShell } from './shell.ts';
import { openPipe, windowsWords } from './windows.ts';

/** All that it takes to start one process. */
export interface LaunchPlan {
  argv: string[];
  /** A program, by its absolute path and with its options, that hands over to the rest. */
  wrapper?: string[] | undefined;
  cwd: string;
  env: Record<string, string>;
  /** The status comes through a shell or sandbox. */
  indirect?: boolean;
  /** Descriptor 3 is a socket, whose other end is ours, and so closes if we are killed. */
  handshake?: boolean;
  /** Opened for the program as the descriptors after that. */
  files?: string[];
  /** The kernel's limits, for when we are not there to watch. Only a submission has them. */
  backstop?: { cpuSeconds: number; fileBytes: number } | undefined;
  /** Through pipes, stderr keeps its place in the dialogue only if it shares stdout's. */
  joinsStderr?: boolean;
  /** A later process makes the terminal its own, so the first must not. */
  claimsTerminal?: boolean;
  /** The user that the program comes to run as, if that is not us. */
  uid?: number | undefined;
  /** What a process that leaves the tree is still known by. A sandbox lets none leave. */
  strayMark?: string;
  /** When its socket closes it ends the whole run, and then itself. If it were killed, an orphan could slip away. */
  clearsUp?: boolean;
}

export interface Spawned {
  pid: number;
  handshake?: Duplex | undefined;
  /** Windows only. */
  job?: Job | undefined;
  /** Settles as it ends. */
  ended?: Promise<unknown>;
  /** Undefined while it runs. */
  ending(): Ending | undefined;
  /** It is known to have ended with all its descendants, so their ids may be others' by now. */
  isAllGone?(): boolean;
  /** It is gone, with all its descendants. */
  close(): void;
}

const IS_WINDOWS = process.platform === 'win32';

export async function spawn(plan: LaunchPlan, channel: Channel): Promise<Spawned> {
  const { argv, isVerbatim } = IS_WINDOWS ? windowsWords(plan) : throughShell(plan, channel.path);
  const [file = '', ...args] = argv;
  // Loading takes a moment, in which the program could start another outside its job.
  if (IS_WINDOWS) loadKernel();
  const joined = IS_WINDOWS && plan.joinsStderr ? await openPipe() : undefined;
  const standard = joined ? ['pipe', joined.theirs, joined.theirs] : channel.stdio;
  const files = (plan.files ?? []).map((path) => openSync(path, 'r'));
  // execa's types allow only small descriptor numbers, though it takes any.
  const stdio = [...standard, ...(plan.handshake ? ['pipe'] : []), ...files] as unknown as ['pipe', 'pipe', 'pipe'];
  try {
    needDescriptors();
    const subprocess = execa(file, args, {
      cwd: plan.cwd,
      env: plan.env,
      extendEnv: false,
      stdio,
      detached: !IS_WINDOWS,
      windowsVerbatimArguments: isVerbatim,
      cleanup: false,
      buffer: false,
      reject: false,
    });
    const { pid, stdin, stdout, stderr } = subprocess;
    if (pid === undefined) throw (await subprocess).cause;
    const job = IS_WINDOWS ? jobFor(pid) : undefined;
    if (channel instanceof Pipes) channel.attach({ stdin, stdout: joined?.ours ?? stdout, stderr });
    let ending: Ending | undefined;
    const ended = new Promise((resolve) =>
      subprocess.once('exit', (status, signal) => {
        ending = plan.handshake ? sandboxEndingOf(status, signal) : endingOf(status, signal, plan.indirect);
        resolve(ending);
      }),
    );
    // What Node calls a pipe is a socket. The other end may go at any time, and the ending then says why.
    const handshake = plan.handshake ? (subprocess.stdio[3] as Duplex).on('error', () => {}) : undefined;
    return { pid, handshake, job, ended, ending: () => ending, close: () => handshake?.destroy() };
  } finally {
    for (const descriptor of joined ? [joined.theirs] : files) closeSync(descriptor);
  }
}
