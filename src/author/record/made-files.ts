// A program that makes files, as a project generator does, would meet them again when its case is replayed.
import { readdirSync, realpathSync } from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import { WORK_FOLDER } from '../../run/command/environment.ts';
import type { NewCase } from '../../spec/edit/save.ts';

/** Gives a function that lists what has appeared in the folder since. */
export function watchFolder(folder: string): () => string[] {
  const names = () => attempt(() => readdirSync(folder)) ?? [];
  const before = new Set([...names(), '__pycache__']);
  return () => names().filter((name) => !before.has(name));
}

/** The same case as one step, since steps run in a fresh folder. `folder` is where it was recorded. */
export function inFreshFolder({ name, terminal, compare, files, ...run }: NewCase, folder: string): NewCase {
  const real = realpathSync(folder);
  const moved = (text: string) => text.replaceAll(real, WORK_FOLDER);
  const input = run.input?.map((item) =>
    typeof item === 'object' && 'screen' in item ? { screen: moved(item.screen) } : item,
  );
  const step = { ...run, input, expect: run.expect && moved(run.expect) };
  return { name, terminal, compare, files, steps: [step] };
}
