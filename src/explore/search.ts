import type { Program } from '../replay/program.ts';
import { BATCH, type Probes } from './probes.ts';
import { shrink } from './shrink.ts';
import { type Counterexample, Trial } from './trial.ts';

export const DEFAULT_RUNS = 60;

/** `runs` is how many dialogues were tried, without those of shrinking. */
export async function search(
  program: Program,
  probes: Probes,
  maxRuns: number,
): Promise<{ runs: number; counterexample: Counterexample | undefined }> {
  const trial = new Trial(program);
  for (let number = 0; number * BATCH < maxRuns; number++) {
    const batch = (await probes.batch(number)).slice(0, maxRuns - number * BATCH);
    const found = await trial.firstFailure(batch);
    if (!found) continue;
    const { runs } = trial;
    await probes.confirm(found.probe);
    const counterexample = await shrink(found, trial, probes);
    await probes.confirm(counterexample.probe);
    return { runs, counterexample };
  }
  return { runs: trial.runs, counterexample: undefined };
}
