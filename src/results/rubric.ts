// What things are worth, as it is stored, so that a class can be finalised again with no spec.
import type { CaseRubric, Rubric, RubricRecord, SpecRecord } from './types.ts';

/** A spec's case holds much else. The compiler asks for each new field of `CaseRubric` here, and no more is needed. */
const CASE_FIELDS: Record<keyof CaseRubric, true> = {
  name: true,
  points: true,
  layoutCredit: true,
  credit: true,
  partPoints: true,
  extraCredit: true,
  needs: true,
};

export function rubricRecord({ cases, checks, late }: Rubric): RubricRecord {
  const worthOf = (each: CaseRubric) => Object.entries(each).filter(([field]) => field in CASE_FIELDS);
  return {
    cases: cases.map((each) => Object.fromEntries(worthOf(each)) as unknown as CaseRubric),
    checks: checks.map(({ name, points, penalty, manual, run }) => ({ name, points, penalty, manual, run: !!run })),
    late,
  };
}

export function rubricOf({ name, file, rubric }: SpecRecord): Rubric {
  return { name, label: file, ...rubric };
}
