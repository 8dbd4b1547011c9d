// What Landlock lets a run open. Its rules only allow, so a folder that holds a secret is replaced by all else that is in it.

import { lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isInside } from '../../base/disk/paths.ts';
import { partsOfEtc } from './etc.ts';
import { whatIsShown } from './shown.ts';

export type Rule = [rights: number, path: string];

// LANDLOCK_ACCESS_FS_*
const [EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, MAKE_CHAR, MAKE_BLOCK] = [1, 2, 4, 8, 0x40, 0x800];
const [REFER, TRUNCATE] = [0x2000, 0x4000];

export const RIGHTS = {
  read: EXECUTE | READ_FILE | READ_DIR,
  device: READ_FILE | WRITE_FILE | TRUNCATE,
  own: (2 * TRUNCATE - 1) & ~(MAKE_CHAR | MAKE_BLOCK),
};

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty'];

/** The rights that a version of Landlock knows, and so denies unless a rule gives them. */
export function handledBy(abi: number): number {
  return (REFER - 1) | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0);
}

/** Those that all runs have. LeakSanitizer needs /proc, and Landlock keeps other processes' memory and files there closed. */
export function machineRules(executables: readonly string[], secrets: readonly string[]): Rule[] {
  const etc = partsOfEtc();
  const { system, tools, hidden } = whatIsShown(executables, [...secrets, ...etc.hidden]);
  const rulesFor = (path: string): Rule[] => {
    // A link is judged by where it leads.
    const stats = attempt(() => lstatSync(path));
    if (!stats || stats.isSymbolicLink()) return [];
    if (!stats.isDirectory()) return [[RIGHTS.read & ~READ_DIR, path]];
    if (!hidden.some((secret) => secret !== path && isInside(path, secret))) return [[RIGHTS.read, path]];
    const children = (attempt(() => readdirSync(path)) ?? []).map((name) => join(path, name));
    return children.filter((child) => !hidden.includes(child)).flatMap(rulesFor);
  };
  const real = [...system.filter((path) => !lstatSync(path).isSymbolicLink()), ...tools].flatMap(
    (path) => attempt(() => realpathSync(path)) ?? [],
  );
  return [
    ...[...new Set([...real, ...etc.shown, '/proc'])].flatMap(rulesFor),
    ...DEVICES.map((name): Rule => [RIGHTS.device, `/dev/${name}`]),
  ];
}
