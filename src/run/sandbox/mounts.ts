// The arguments with which bubblewrap mounts what is shown.

import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isInside } from '../../base/disk/paths.ts';
import { ALTERNATIVES, gatherEtc } from './etc.ts';
import { foldersAbove, whatIsShown } from './shown.ts';

/** `etcCopy` is a free path, where the part of /etc that is shown gets gathered: bubblewrap reads the whole mount table for each mount. */
export function mountArguments(executables: readonly string[], secrets: readonly string[], etcCopy: string): string[] {
  const { system, tools, inEtc, hidden, isInSystem } = whatIsShown(executables, secrets);
  const shown = [...system, ...tools];
  const masked = hidden.filter((secret) =>
    shown.some(
      (path) =>
        path !== secret &&
        isInside(path, secret) &&
        !hidden.some((other) => other !== secret && isInside(path, other) && isInside(other, secret)),
    ),
  );
  const maskedFolders = masked.filter((path) => statSync(path).isDirectory());
  const etc = gatherEtc(etcCopy, inEtc, hidden);
  const mounts = [
    { path: '/etc', args: ['--ro-bind', etc, '/etc'] },
    ...(attempt(() => lstatSync(join(etc, basename(ALTERNATIVES))).isDirectory())
      ? [{ path: ALTERNATIVES, args: show(ALTERNATIVES) }]
      : []),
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
    .filter((path) => !isInSystem(path) && path !== '/tmp')
    .map((path) => ({ path, args: ['--dir', path] }));
  const outermostFirst = [...mounts, ...folders].sort((a, b) => a.path.length - b.path.length);
  return [...outermostFirst.flatMap(({ args }) => args), ...maskedFolders.flatMap((path) => ['--remount-ro', path])];
}

/** A link to a program stays a link, so that the program finds its own library. */
function show(path: string): string[] {
  return isLink(path) && statSync(path).isFile() ? ['--symlink', realpathSync(path), path] : ['--ro-bind', path, path];
}

function isLink(path: string): boolean {
  return lstatSync(path).isSymbolicLink();
}
