import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import { writeAtomically } from '../../base/disk/files.ts';
import type { Program } from '../../replay/program.ts';
import { runCase } from '../../replay/run-case.ts';
import { WORK_FOLDER } from '../../run/command/environment.ts';
import { addCases, type NewCase } from '../../spec/edit/save.ts';
import { loadToEdit } from '../../spec/load.ts';
import type { Spec } from '../../spec/types.ts';

/**
 * A dialogue is replayed on a plain terminal, where some programs print something else. If no form repeats, `fallback`
 * is kept. Each is saved before it is tried, so that Ctrl-C meanwhile loses nothing.
 */
export async function saveFirstThatRepeats(
  spec: Spec,
  forms: readonly NewCase[],
  program: Program,
  fallback: NewCase = forms[0] ?? { name: '' },
): Promise<{ saved: NewCase; repeats: boolean }> {
  const before = readFileSync(spec.file);
  const save = (form: NewCase) => {
    if (!readFileSync(spec.file).equals(before)) writeAtomically(realpathSync(spec.file), before);
    addCases(spec, [form]);
  };
  for (const form of forms) {
    save(form);
    const added = loadToEdit(spec.label).cases.at(-1);
    const outcome = added && (await runCase(added, program));
    if (outcome?.verdict === 'passed' || (form === fallback && !added?.terminal && !outcome?.mismatch)) {
      return { saved: form, repeats: true };
    }
  }
  if (forms.at(-1) !== fallback) save(fallback);
  return { saved: fallback, repeats: false };
}

/**
 * Gives a function that lists what has appeared in the folder since. A program that makes files, as a project generator
 * does, would meet them again when its case is replayed.
 */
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
