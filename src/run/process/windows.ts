// What it takes to start a program on Windows, which has no shell to hand over to it, no signals and no `#!`.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openSync, readFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { posix } from 'node:path';
import { findProgram, isWindowsProgram, missingProgram } from '../command/find.ts';
import { cmdCall } from '../command/windows.ts';
import type { LaunchPlan } from './spawn.ts';

/** A batch file needs cmd.exe. So does what cannot be found: it is one of cmd.exe's own, or that says what is wrong. */
export function windowsWords({ argv, indirect, env, cwd }: LaunchPlan): { argv: string[]; isVerbatim: boolean } {
  const throughCmd = (line: string) => ({
    argv: [process.env.ComSpec ?? 'cmd.exe', '/d', '/s', '/c', `"${line}"`],
    isVerbatim: true,
  });
  const [name = '', ...args] = argv;
  if (indirect) return throughCmd(name);
  const find = (each: string) => findProgram(each, env.PATH ?? '', cwd);
  const found = find(name);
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
export async function openPipe(): Promise<{ ours: Socket; theirs: number }> {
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
