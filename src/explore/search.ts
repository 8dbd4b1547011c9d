import type { Program } from '../grade/program.ts';
import { BATCH, type Probes } from './probes.ts';
import { shrink } from './shrink.ts';
import { Trial, type Witness } from './trial.ts';

export const DEFAULT_RUNS = 60;

/** `runs` is how many dialogues were tried, without those of shrinking. */
export async function search(
  program: Program,
  probes: Probes,
  maxRuns: number,
): Promise<{ runs: number; witness: Witness | undefined }> {
  const trial = new Trial(program);
  for (let number = 0; number * BATCH < maxRuns; number++) {
    const batch = (await probes.batch(number)).slice(0, maxRuns - number * BATCH);
    const found = await trial.firstFailure(batch);
    if (!found) continue;
    const { runs } = trial;
    await probes.confirm(found.probe);
    const witness = await shrink(found, trial, probes);
    await probes.confirm(witness.probe);
    return { runs, witness };
  }
  return { runs: trial.runs, witness: undefined };
}
