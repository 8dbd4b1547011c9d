// What things are worth, as results.json keeps it, so that a class can be finalised again with no spec.
import { asGraded } from './overrides.ts';
import { checkState } from './state.ts';
import type { CaseRubric, CheckRubric, Result, Results, Rubric, RubricRecord, SpecRecord } from './types.ts';

/** A spec's case holds much else. The compiler asks for each new field of `CaseRubric` here, and no more is needed. */
const CASE_FIELDS: Record<keyof CaseRubric, true> = {
  name: true,
  points: true,
  layoutCredit: true,
  credit: true,
  extraCredit: true,
};

export function rubricRecord({ cases, checks, late }: Rubric): RubricRecord {
  const worthOf = (each: CaseRubric) => Object.entries(each).filter(([field]) => field in CASE_FIELDS);
  return {
    cases: cases.map((each) => Object.fromEntries(worthOf(each)) as unknown as CaseRubric),
    checks: checks.map(({ name, points, penalty, manual, run }) => ({ name, points, penalty, manual, run: !!run })),
    late,
  };
}

/** That of the class's spec. */
export function rubricOf({ specs: [spec], results }: Pick<Results, 'specs' | 'results'>): Rubric {
  const record = spec?.rubric ?? inferredRubric(spec?.cases ?? [], results);
  return { name: spec?.name ?? '', label: spec?.file ?? '', ...record };
}

/** The first release stored no rubric. Whatever its scores do not show cannot change any of them. */
function inferredRubric(cases: SpecRecord['cases'], results: readonly Result[]): RubricRecord {
  const layoutScores = new Map(
    results
      .flatMap((result) => result.cases)
      .filter(({ verdict }) => verdict === 'wrong-layout')
      .map((each) => [each.name, asGraded(each).score]),
  );
  return {
    cases: cases.map(({ name, points }) => ({
      name,
      points,
      layoutCredit: points === 0 ? 0 : (layoutScores.get(name) ?? 0) / points,
    })),
    checks: (results[0]?.checks ?? []).map(({ name }) => inferredCheck(name, results)),
  };
}

function inferredCheck(name: string, results: readonly Result[]): CheckRubric {
  const graded = results.flatMap((result) =>
    result.checks.filter((check) => check.name === name).map((check) => ({ result, check: asGraded(check) })),
  );
  return {
    name,
    points: graded[0]?.check.maxScore ?? 0,
    penalty: graded.reduce((most, { check }) => Math.max(most, 0 - (check.score ?? 0)), 0),
    manual:
      graded.every(({ check }) => check.score === null) &&
      graded.some(({ check, result }) => checkState(check, result) === 'unmarked'),
    run: false,
  };
}
