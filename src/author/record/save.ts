import { readFileSync, realpathSync } from 'node:fs';
import { writeAtomically } from '../../base/disk/files.ts';
import type { Program } from '../../replay/program.ts';
import { runCase } from '../../replay/run-case.ts';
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
