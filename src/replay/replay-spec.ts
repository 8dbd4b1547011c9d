// Builds the records that reports are drawn from.

import { shownExpected } from '../compare/output.ts';
import { rubricRecord } from '../results/rubric.ts';
import { scoreApart } from '../results/score.ts';
import type { CaseRecord, Outcome, Result, Results, SpecRecord } from '../results/types.ts';
import type { Confined } from '../run/sandbox/setup.ts';
import type { Sandbox } from '../run/types.ts';
import { specHash } from '../spec/fingerprint.ts';
import { type Case, judgesOf, type Spec } from '../spec/types.ts';
import type { Program } from './program.ts';
import { caseOutcome, runCase, truncated } from './run-case.ts';

/** A case whose outcome is `known`, by its name, is not run. */
export async function replayCases(spec: Spec, program: Program, known?: ReadonlyMap<string, Outcome>): Promise<Result> {
  const outcomeOf = async (each: Case) => known?.get(each.name) ?? (await runCase(each, program));
  const cases = await Promise.all(
    spec.cases.map(async (each) => caseOutcome(each, truncated(await outcomeOf(each), each, { inFull: true }))),
  );
  return scoreApart({ submission: null, cases, checks: [], notices: [], sources: [] }, spec);
}

/** `confined` is how submissions were run, if any were. */
export function resultsOf(spec: Spec, results: Result[], confined?: Confined): Results {
  return {
    format: 1,
    sandbox: confined?.confinement.sandbox ?? 'none',
    notices: [],
    specs: [specRecord(spec, confined?.interpreters ?? {})],
    results,
  };
}

/** What can be said of runs that had these sandboxes. */
export function weakestOf(sandboxes: readonly Sandbox[]): Sandbox {
  return (['none', 'landlock'] as const).find((each) => sandboxes.includes(each)) ?? 'bubblewrap';
}

export function mergeResults(all: readonly Results[]): Results {
  return {
    format: 1,
    sandbox: all.length > 0 ? weakestOf(all.map(({ sandbox }) => sandbox)) : 'none',
    notices: [...new Map(all.flatMap(({ notices }) => notices).map((each) => [JSON.stringify(each), each])).values()],
    specs: all.flatMap(({ specs }) => specs),
    results: all.flatMap(({ results }) => results),
  };
}

export function specRecord(spec: Spec, interpreters: SpecRecord['interpreters']): SpecRecord {
  return {
    name: spec.name,
    file: spec.label,
    hash: specHash(spec),
    interpreters,
    withheld: spec.withheld,
    cases: spec.cases.map(caseRecord),
    rubric: rubricRecord(spec),
  };
}

function caseRecord(testCase: Case): CaseRecord {
  const { name, line, points, input, io, transcript, compare, hidden, hint } = testCase;
  const expected = transcript && (io === 'pipe' ? shownExpected(transcript, compare) : transcript.text);
  const judged = judgesOf(testCase).length > 0 || undefined;
  const labels = testCase.kind === 'tests' ? testCase.labels : undefined;
  return { name, line, points, input, io, expected, hidden, judged, hint, labels };
}
