// The folders that a sandbox may write to. Each is in memory, with a size that the kernel holds it to.
import { join } from 'node:path';
import { SCRATCH_BYTES, STABLE_FOLDER } from '../command/environment.ts';
import { findSystemProgram } from '../command/find.ts';
import { NotInstalled } from '../launcher.ts';
import { makeFolder } from '../scratch.ts';

export const CAPPED_FOLDERS = [
  { path: '/dev/shm', bytes: 32 * 2 ** 20 },
  { path: STABLE_FOLDER, bytes: SCRATCH_BYTES },
];

/** `args` are for bubblewrap, and `before` is a command that hands over to it. */
export function capping(ownFolder: string, hasSize: boolean): { before: string[]; args: string[] } {
  if (hasSize) {
    const args = CAPPED_FOLDERS.flatMap(({ path, bytes }) => [
      '--perms',
      '1777',
      '--size',
      `${bytes}`,
      '--tmpfs',
      path,
    ]);
    return { before: [], args };
  }
  // Before 0.7, bubblewrap has no `--size`. So they are mounted first, in a namespace that only this run has.
  const [unshare, mount] = [utility('unshare'), utility('mount')];
  const sourceOf = (index: number) => makeFolder(join(ownFolder, `capped-${index}`));
  const folders = CAPPED_FOLDERS.map((each, index) => ({ ...each, source: sourceOf(index) }));
  const mounts = folders.map(({ bytes }) => `${mount} -n -t tmpfs -o size=${bytes},mode=1777 tmpfs "$1" && shift`);
  const script = [...mounts, 'exec "$@"'].join(' && ');
  const [uid, gid] = [process.getuid?.(), process.getgid?.()];
  // Anybody else must be root in a user namespace to mount, and is made themselves again inside.
  const [asRoot, asBefore] = uid === 0 ? [[], []] : [['--map-root-user'], ['--uid', String(uid), '--gid', String(gid)]];
  return {
    before: [unshare, '--mount', ...asRoot, '/bin/sh', '-c', script, 'sh', ...folders.map(({ source }) => source)],
    args: [...asBefore, ...folders.flatMap(({ source, path }) => ['--bind', source, path])],
  };
}

export function utility(name: string): string {
  const path = findSystemProgram(name);
  if (!path) throw new NotInstalled(`${name}, from util-linux, is not installed`);
  return path;
}
