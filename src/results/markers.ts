// How each person has marked the manual checks, so that one who is harsher shows.

import { groupBy } from '../base/group-by.ts';
import { meanOf } from './class.ts';
import { fullPoints } from './score.ts';
import type { CheckResult, Result } from './types.ts';

interface MarkerMeans {
  check: string;
  points: number;
  /** The lowest mean first. `by` is empty for rows that name nobody. */
  markers: { by: string; count: number; mean: number }[];
}

export function markerMeans(results: readonly Result[]): MarkerMeans[] {
  const manual = results.flatMap(({ checks }) => checks.filter(({ state }) => state === 'manual'));
  const marks = manual.flatMap((check) => {
    const by = markerOf(check);
    return by === undefined || check.score === null || check.override?.excused ? [] : { check, by, score: check.score };
  });
  return [...groupBy(marks, ({ check }) => check.name)].map(([check, all]) => ({
    check,
    points: all[0] ? fullPoints(all[0].check) : 0,
    markers: [...groupBy(all, ({ by }) => by)]
      .map(([by, own]) => ({ by, count: own.length, mean: meanOf(own.map(({ score }) => score)) }))
      .sort((a, b) => a.mean - b.mean),
  }));
}

/** Whoever gave this student's first points. Editing a deduction signs the later rows of everyone who has it. */
function markerOf({ override }: CheckResult): string | undefined {
  const own = override?.rows.find(({ effect, everyone }) => !everyone && (effect === 'sets' || effect === 'adjusts'));
  return own && (own.by ?? '');
}
