// `nim test --keep`. A run's folder is gone before its verdict is known, so each is copied, and those of failures are saved.

import { accessSync, constants, cpSync, existsSync, lstatSync, mkdtempSync, renameSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { once } from '../base/once.ts';
import { isFailure } from '../results/state.ts';
import type { CaseResult, Result, Results } from '../results/types.ts';
import type { Host } from '../run/host.ts';
import { removeFolder } from '../run/scratch.ts';
import { type Spec, withEachRun } from '../spec/types.ts';

/** Has each failure of `replay` name a copy of its folder, which lasts until the host closes. */
export async function keepingFolders(spec: Spec, host: Host, replay: (spec: Spec) => Promise<Result>): Promise<Result> {
  const places = new Map(spec.cases.map(({ name }) => [name, host.scratch.newPath()]));
  const cases = spec.cases.map((each) => withEachRun(each, () => ({ keepAs: places.get(each.name) })));
  const result = await replay({ ...spec, cases });
  const withPlace = (each: CaseResult) => {
    const kept = places.get(each.name);
    if (!kept || !existsSync(kept)) return each;
    if (isFailure(each)) return { ...each, kept };
    removeFolder(kept);
    return each;
  };
  return { ...result, cases: result.cases.map(withPlace) };
}

/** Replaces the copy that an earlier step or try made. Pipes, sockets and what cannot be read are left out. */
export function copyFolder(folder: string, to: string): void {
  const canCopy = (path: string) => {
    const stats = lstatSync(path);
    if (!stats.isFile() && !stats.isDirectory()) return stats.isSymbolicLink();
    return attempt(() => accessSync(path, constants.R_OK) ?? true) === true;
  };
  removeFolder(to);
  // A server that is still running may take a file away. That must not change the verdict.
  attempt(() =>
    cpSync(folder, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true, filter: canCopy }),
  );
}

/** Moves the copies to a temporary folder that outlasts the host. */
export function saveFolders(all: Results): Results {
  const root = once(() => mkdtempSync(join(tmpdir(), 'kept-by-nim-')));
  let count = 0;
  const saved = (each: CaseResult) => {
    if (!each.kept) return each;
    const kept = join(root(), `${++count}-${each.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)}`);
    renameSync(each.kept, kept);
    return { ...each, kept };
  };
  return { ...all, results: all.results.map((result) => ({ ...result, cases: result.cases.map(saved) })) };
}
