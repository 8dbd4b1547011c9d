import type { CheckOutcome, Outcome } from '../results/types.ts';
import { caseFingerprint, checksFingerprint } from '../spec/fingerprint.ts';
import type { Case } from '../spec/types.ts';
import { RunCache } from '../store/cache.ts';
import type { Grader } from './grader.ts';

/** What grading takes from the cache and leaves in it. Our own failures are never cached. */
export class CachedWork {
  reusedRuns = 0;
  readonly cache: RunCache;
  private readonly fingerprints: Map<Case, string>;
  private readonly checksFingerprint: string;

  constructor(path: string, grader: Grader, options: { fresh: boolean; reuse: boolean }) {
    const { spec, rules, interpreters, confinement, host } = grader;
    const conditions = [rules, interpreters, confinement.toolchain.executables, confinement.sandbox, host.driver.name];
    this.fingerprints = new Map(spec.cases.map((each) => [each, caseFingerprint(each)]));
    this.checksFingerprint = checksFingerprint(spec);
    this.cache = new RunCache(path, conditions, options);
  }

  /** `whose` stands for the student and their files. */
  async run(whose: unknown, testCase: Case, work: () => Promise<Outcome>): Promise<Outcome> {
    let isReused = true;
    const redo = () => {
      isReused = false;
      return work();
    };
    const outcome = await this.cache.get(
      [whose, this.fingerprints.get(testCase)],
      redo,
      ({ verdict }) => verdict !== 'error',
    );
    if (isReused) this.reusedRuns++;
    return outcome;
  }

  checks(whose: unknown, work: () => Promise<CheckOutcome[]>): Promise<CheckOutcome[]> {
    const isFit = (all: CheckOutcome[]) =>
      all.every(({ state }) => state !== 'unchecked' && state !== 'command-failed');
    return this.cache.get([whose, this.checksFingerprint], work, isFit);
  }
}
