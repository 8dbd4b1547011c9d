// Starts a program on Windows, which has no shell to hand over to it, no signals and no `#!`.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { posix } from 'node:path';
import { findProgram, isWindowsProgram, missingProgram } from '../command/find.ts';
import { cmdCall } from '../command/windows.ts';
import type { Channel } from '../terminal/channel.ts';
import type { Ending } from '../types.ts';
import { jobFor, prepareJobs } from './job.ts';
import type { LaunchPlan, Spawned } from './spawn.ts';

/** The statuses with which Windows ends a program, as the signals that end it elsewhere for the same mistake. */
const CRASHES: Record<number, string> = {
  3221225477: 'SIGSEGV',
  3221225725: 'SIGSEGV',
  3221225501: 'SIGILL',
  3221225620: 'SIGFPE',
  3221226356: 'SIGABRT',
  3221226505: 'SIGABRT',
};

export async function spawnOnWindows(plan: LaunchPlan, channel: Channel): Promise<Spawned> {
  const { argv, isVerbatim } = wordsFor(plan);
  const [file = '', ...args] = argv;
  // Loading takes a moment, in which the program could start another outside its job.
  prepareJobs();
  const shared = plan.joinsStderr ? await openPipe() : undefined;
  const output = shared?.theirs ?? 'pipe';
  let child: ChildProcess;
  try {
    child = spawn(file, args, {
      cwd: plan.cwd,
      env: plan.env,
      stdio: ['pipe', output, output],
      windowsVerbatimArguments: isVerbatim,
      windowsHide: true,
    });
  } finally {
    if (shared) closeSync(shared.theirs);
  }
  if (child.pid === undefined) throw (await once(child, 'error'))[0];
  const job = jobFor(child.pid);
  channel.attach({ stdin: child.stdin, stdout: shared?.ours ?? child.stdout, stderr: child.stderr });
  let ending: Ending | undefined;
  child.once('exit', (status) => {
    const signal = CRASHES[status ?? 0];
    ending = signal ? { kind: 'signalled', signal } : { kind: 'exited', status: status ?? 1 };
  });
  return { pid: child.pid, handshake: undefined, job, ending: () => ending };
}

/** A batch file needs cmd.exe. So does what cannot be found: it is one of cmd.exe's own, or that says what is wrong. */
function wordsFor({ argv, indirect, file, env, cwd }: LaunchPlan): { argv: string[]; isVerbatim: boolean } {
  const throughCmd = (line: string) => ({
    argv: [process.env.ComSpec ?? 'cmd.exe', '/d', '/s', '/c', `"${line}"`],
    isVerbatim: true,
  });
  const [name = '', ...args] = argv;
  if (indirect) return throughCmd(name);
  const find = (each: string) => findProgram(each, env.PATH ?? '', cwd);
  const found = file ?? find(name);
  const start = found && !isWindowsProgram(found) ? [...interpreterOf(found, find), found] : [found ?? name];
  const words = [...start, ...args];
  if (found && /\.(?:exe|com)$/i.test(words[0] ?? '')) return { argv: words, isVerbatim: false };
  return throughCmd(cmdCall(words));
}

function interpreterOf(script: string, find: (name: string) => string | undefined): string[] {
  const line = /^#!(.*)/.exec(readFileSync(script, 'utf8'))?.[1];
  // cmd.exe would open it in whichever application goes with its name.
  if (!line) throw new Error(`${script} is not a Windows program, and has no #! line`);
  const [path = '', ...options] = line.replace(/^\s*\S*\/env\s+(?:-S\s+)?/, '').match(/\S+/g) ?? [];
  const name = posix.basename(path);
  const interpreter = find(name);
  if (!interpreter) throw missingProgram(name);
  return [interpreter, ...options];
}

/** Node makes a pipe for each stream, and what comes through two has no order. A named one can be given as both. */
async function openPipe(): Promise<{ ours: Socket; theirs: number }> {
  const path = `\\\\.\\pipe\\nim-${randomUUID()}`;
  const server = createServer().listen(path);
  try {
    await once(server, 'listening');
    const theirs = openSync(path, 'r+');
    const [ours] = await once(server, 'connection');
    return { ours, theirs };
  } finally {
    server.close();
  }
}
