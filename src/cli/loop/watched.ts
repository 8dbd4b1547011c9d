// What `nim test --watch` looks at. It polls, since events get lost on mounted and shared disks, and watching a tree by them
// on Linux takes in node_modules.

import { existsSync, fstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isFolder } from '../../base/disk/files.ts';
import { isInside, lineTo } from '../../base/disk/paths.ts';
import type { Target } from '../../grade/test-spec.ts';
import { findProgram } from '../../run/command/find.ts';
import { programsIn } from '../../run/command/parse.ts';
import { pathsIn } from '../../run/command/paths.ts';
import { isStore, MARKS_A_PROJECT } from '../../run/project/plan.ts';
import { filesOf, runsOf, type Spec } from '../../spec/types.ts';

/** A file's path → what changes when it does. */
export type Stamps = Map<string, string>;

const MAX_ENTRIES = 50_000;
// What editors and Python leave about, and our own receipts.
const LITTER = /^(?:\.#.*|#.*#|.*~|\..*\.sw[a-p]|4913|\.DS_Store|__pycache__|\..*\.nim-written)$/;

/** The files and folders that a round depends on, the nearest first. */
export function watchedPaths(
  named: readonly string[],
  specs: readonly Spec[],
  { command, submission }: Target,
): string[] {
  const ofSpecs = specs.flatMap((spec) => {
    const home = command ? process.cwd() : dirname(spec.file);
    const commands = [command ?? spec.program, ...spec.cases.flatMap(runsOf).map(({ run }) => run)];
    const used = [...new Set(commands)].flatMap((each) => {
      const programs = programsIn(each ?? []).flatMap((name) => findProgram(name, process.env.PATH ?? '', home) ?? []);
      // A script's other modules lie beside it.
      const scripts = pathsIn(each ?? [], home).filter(({ isCode }) => isCode);
      return [...programs, ...scripts.flatMap(({ path }) => [path, dirname(path)])];
    });
    return [...filesOf(spec), dirname(spec.file), ...used];
  });
  const given = [...named, submission ?? []].flat().map((path) => resolve(path));
  const projects = [process.cwd(), ...given].flatMap(
    (path) => lineTo(path).findLast((folder) => MARKS_A_PROJECT.some((name) => existsSync(join(folder, name)))) ?? [],
  );
  const isTooWide = (path: string) => isInside(path, homedir()) || isInside(path, tmpdir());
  return [...new Set([...given, ...ofSpecs, process.cwd(), ...projects])].filter((path) => !isTooWide(path));
}

/** Hidden folders, packages and caches count only where they are among `paths`. Nor does a file that we print to. */
export function stampsOf(paths: readonly string[]): Stamps {
  const identity = ({ dev, ino }: Stats) => `${dev} ${ino}`;
  const printedTo = [1, 2].map((descriptor) => attempt(() => identity(fstatSync(descriptor))));
  const stamps: Stamps = new Map();
  const seen = new Set<string>();
  for (const start of paths) {
    const queue = [start];
    for (const path of queue) {
      if (seen.has(path) || (seen.size >= MAX_ENTRIES && path !== start)) continue;
      seen.add(path);
      const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
      if (stats?.isFile() && !printedTo.includes(identity(stats))) {
        stamps.set(path, `${stats.ino} ${stats.mode} ${stats.size} ${stats.mtimeMs}`);
      }
      if (!stats?.isDirectory()) continue;
      for (const entry of attempt(() => readdirSync(path, { withFileTypes: true })) ?? []) {
        const child = join(path, entry.name);
        const isPassedOver = entry.isDirectory()
          ? entry.name.startsWith('.') || isStore(child)
          : entry.isSymbolicLink() && isFolder(child);
        if (!isPassedOver && !LITTER.test(entry.name)) queue.push(child);
      }
    }
  }
  return stamps;
}

export function changesBetween(before: Stamps, after: Stamps): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => before.get(path) !== after.get(path));
}
