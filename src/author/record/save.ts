import { readFileSync, realpathSync } from 'node:fs';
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
 * A case that shows the path of `folder`, where it was recorded, would pass on no other machine. This is the same as one
 * step, since a fresh folder has the same name everywhere. Other cases give nothing.
 */
export function inFreshFolder({ name, terminal, compare, files, ...run }: NewCase, folder: string): NewCase[] {
  const real = realpathSync(folder);
  const moved = (text: string) => text.replaceAll(real, WORK_FOLDER);
  const input = run.input?.map((item) =>
    typeof item === 'object' && 'screen' in item ? { screen: moved(item.screen) } : item,
  );
  const step = { ...run, input, expect: run.expect && moved(run.expect) };
  return JSON.stringify([input, step.expect]) === JSON.stringify([run.input, run.expect])
    ? []
    : [{ name, terminal, compare, files, steps: [step] }];
}
