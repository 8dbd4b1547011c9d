// What of this machine's files a sandbox shows, all read-only: the system, and the installations of the toolchain.

import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isInside } from '../../base/disk/paths.ts';
import { gatherEtc } from './etc.ts';

// Without its cache, fontconfig reads every font again on each run.
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/var/cache/fontconfig'];

/**
 * `secrets` are files and folders that stay out of sight even where they lie inside what is shown. `etcCopy` is a free
 * path, where the part of /etc that is shown gets gathered: bubblewrap reads the whole mount table for each mount.
 */
export function mountArguments(executables: readonly string[], secrets: readonly string[], etcCopy: string): string[] {
  const hidden = [...new Set([...secrets, homedir()].flatMap((path) => attempt(() => realpathSync(path)) ?? []))];
  const system = SYSTEM.filter(existsSync);
  const isShown = (path: string) =>
    system.some(
      (folder) =>
        isInside(folder, path) && !hidden.some((secret) => isInside(folder, secret) && isInside(secret, path)),
    );
  const inEtc = executables.filter((path) => isInside('/etc', path));
  const outside = executables.filter((path) => !isShown(path) && !inEtc.includes(path));
  const tools = [...new Set(outside.flatMap((path) => installationOf(path, hidden)))];
  const shown = [...system, ...tools.filter((path) => !tools.some((other) => other !== path && isInside(other, path)))];

  const masked = hidden.filter((secret) =>
    shown.some(
      (path) =>
        path !== secret &&
        isInside(path, secret) &&
        !hidden.some((other) => other !== secret && isInside(path, other) && isInside(other, secret)),
    ),
  );
  const maskedFolders = masked.filter((path) => statSync(path).isDirectory());
  const mounts = [
    { path: '/etc', args: ['--ro-bind', gatherEtc(etcCopy, inEtc, hidden), '/etc'] },
    ...shown.map((path) => ({
      path,
      args: isLink(path) && !tools.includes(path) ? ['--symlink', readlinkSync(path), path] : show(path),
    })),
    ...masked.map((path) => ({
      path,
      args: maskedFolders.includes(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path],
    })),
  ];
  // bubblewrap would make the folders on the way closed to all but their owner.
  const ways = new Set(shown.flatMap(foldersAbove));
  const folders = [...ways]
    .filter((path) => !isShown(path) && path !== '/tmp')
    .map((path) => ({ path, args: ['--dir', path] }));
  const outermostFirst = [...mounts, ...folders].sort((a, b) => a.path.length - b.path.length);
  return [...outermostFirst.flatMap(({ args }) => args), ...maskedFolders.flatMap((path) => ['--remount-ro', path])];
}

/** The folder above `bin` if that is an installation, and else the program alone: ~/bin must not bring in the home. */
function installationOf(executable: string, hidden: readonly string[]): string[] {
  const folder = dirname(dirname(executable));
  if (basename(dirname(executable)) !== 'bin' || !existsSync(join(folder, 'lib'))) return [executable];
  // A global npm install puts this tool, with its specs, inside Node's own folder. That one is masked instead.
  const holdsSecret = hidden.some((secret) => isInside(folder, secret) && !isInside(join(folder, 'lib'), secret));
  return holdsSecret || basename(folder) === '.local' ? [executable, ...pythonLibraries(folder)] : [folder];
}

function pythonLibraries(folder: string): string[] {
  const libraries = readdirSync(join(folder, 'lib')).filter((name) => name.startsWith('python'));
  return [...libraries.map((name) => join(folder, 'lib', name)), join(folder, 'pyvenv.cfg')].filter(existsSync);
}

/** A link to a program stays a link, so that the program finds its own library. */
function show(path: string): string[] {
  return isLink(path) && statSync(path).isFile() ? ['--symlink', realpathSync(path), path] : ['--ro-bind', path, path];
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === '/' ? [] : [...foldersAbove(parent), parent];
}
