// What of this machine's files a sandbox shows, all read-only: the system, and the installations of the toolchain.

import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isInside, lineTo } from '../../base/disk/paths.ts';

// Without its cache, fontconfig reads every font again on each run.
const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/var/cache/fontconfig'];
const NODE_MODULES = /^.*?\/node_modules(?=\/)/;
// Where other package managers keep the packages of a node_modules.
const PACKAGE_STORES = ['.pnpm', '.store', '.bun', '.deno'];

/** `secrets` are files and folders that stay out of sight even where they lie inside what is shown. */
export function whatIsShown(executables: readonly string[], secrets: readonly string[]) {
  const hidden = [...new Set([...secrets, homedir()].flatMap((path) => attempt(() => realpathSync(path)) ?? []))];
  const system = SYSTEM.filter(existsSync);
  const isInSystem = (path: string) =>
    system.some(
      (folder) =>
        isInside(folder, path) && !hidden.some((secret) => isInside(folder, secret) && isInside(secret, path)),
    );
  const inEtc = executables.filter((path) => isInside('/etc', path));
  const outside = executables.filter((path) => !isInSystem(path) && !inEtc.includes(path));
  const npmFolders = new Set(outside.flatMap((path) => NODE_MODULES.exec(path) ?? []));
  const all = new Set([
    ...outside.flatMap((path) => installationOf(path, hidden)),
    ...[...npmFolders].flatMap((folder) => npmPackagesIn(folder, hidden)),
  ]);
  const tools = [...all].filter((path) => !foldersAbove(path).some((folder) => all.has(folder)));
  return { system, tools, inEtc, hidden, isInSystem };
}

/** Those between it and the root. */
export function foldersAbove(path: string): string[] {
  return lineTo(path).slice(1, -1);
}

/** The folder above `bin` if that is an installation, and else the program alone: ~/bin must not bring in the home. */
function installationOf(executable: string, hidden: readonly string[]): string[] {
  const folder = dirname(dirname(executable));
  if (basename(dirname(executable)) !== 'bin' || !existsSync(join(folder, 'lib'))) return [executable];
  // A global npm install puts this tool, with its specs, inside Node's own folder. That one is masked instead.
  const holdsSecret = hidden.some((secret) => isInside(folder, secret) && !isInside(join(folder, 'lib'), secret));
  return holdsSecret || basename(folder) === '.local' ? [executable, ...pythonLibraries(folder)] : [folder];
}

/**
 * A program from npm needs those that were installed with it. They are named one by one, since the solution may be beside them:
 * behind a workspace's link, or in a cache that a tool has yet to make.
 */
function npmPackagesIn(folder: string, hidden: readonly string[]): string[] {
  const realFolder = realpathSync(folder);
  const isPackage = (path: string) => {
    const real = attempt(() => realpathSync(path));
    return (
      real && real !== realFolder && isInside(realFolder, real) && !hidden.some((secret) => isInside(real, secret))
    );
  };
  const names = readdirSync(folder).filter((name) => !name.startsWith('.') || PACKAGE_STORES.includes(name));
  return names.map((name) => join(folder, name)).filter(isPackage);
}

function pythonLibraries(folder: string): string[] {
  const libraries = readdirSync(join(folder, 'lib')).filter((name) => name.startsWith('python'));
  return [...libraries.map((name) => join(folder, 'lib', name)), join(folder, 'pyvenv.cfg')].filter(existsSync);
}
