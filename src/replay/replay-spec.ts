// Builds the records that reports are drawn from.
import { hashValue } from '../base/hash.ts';
import type { Grader } from '../grade/grader.ts';
import { totalOf } from '../results/score.ts';
import type { Result, Results, SpecRecord } from '../results/types.ts';
import type { Spec } from '../spec/types.ts';
import { fingerprintOf } from '../store/cache.ts';
import type { Program } from './program.ts';
import { caseResult, runCase, truncated } from './run-case.ts';

export async function replayCases(spec: Spec, program: Program): Promise<Result> {
  const cases = await Promise.all(
    spec.cases.map(async (each) => caseResult(each, truncated(await runCase(each, program), each, { inFull: true }))),
  );
  return {
    spec: spec.name,
    specFile: spec.label,
    submission: null,
    ...totalOf(cases),
    cases,
    checks: [],
    guesses: [],
    review: [],
    sources: [],
  };
}

export function resultsOf(spec: Spec, results: Result[], grader?: Grader): Results {
  const sandbox = grader?.confinement.sandbox ? 'bubblewrap' : 'none';
  return { format: 1, sandbox, warnings: [...(grader?.warnings ?? [])], specs: [specRecord(spec, grader)], results };
}

export function mergeResults(all: readonly Results[]): Results {
  return {
    format: 1,
    sandbox: all.every(({ sandbox }) => sandbox === 'bubblewrap') ? 'bubblewrap' : 'none',
    warnings: [...new Set(all.flatMap(({ warnings }) => warnings))],
    specs: all.flatMap(({ specs }) => specs),
    results: all.flatMap(({ results }) => results),
  };
}

function specRecord(spec: Spec, grader: Grader | undefined): SpecRecord {
  return {
    name: spec.name,
    file: spec.label,
    hash: hashValue([
      spec.submission,
      fingerprintOf(spec.checks, spec),
      spec.cases.map((each) => [each.name, each.points, each.layoutCredit, fingerprintOf(each, spec)]),
    ]),
    interpreters: grader?.interpreters ?? {},
    cases: spec.cases.map(({ name, line, points, input, io, transcript, hidden, hint }) => ({
      name,
      line,
      points,
      input,
      io,
      expected: transcript?.text,
      hidden,
      hint,
    })),
  };
}
