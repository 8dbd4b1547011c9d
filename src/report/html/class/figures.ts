// The numbers behind the charts.

import { classScores, countPassing, fullMarks, outOf } from '../../../results/class.ts';
import { scoreSoFar } from '../../../results/score.ts';
import { awaitsTeacher, checkState, isUngraded, totalState } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { lostPoints } from '../../facts.ts';

export interface Rate {
  name: string;
  /** Undefined while nobody is marked. */
  percent: number | undefined;
  /** How many still wait for points by hand. They are not counted. */
  unmarked: number;
}

/** In rising order. Someone who only waits for points by hand, or for an answer, counts with what they have so far. */
export function scoresSoFar(results: readonly Result[]): { scores: number[]; unmarked: number } {
  const full = fullMarks(results);
  const waiting = results.filter((result) => ['unmarked', 'held'].includes(totalState(result)));
  const partial = waiting.flatMap((result) => {
    const score = scoreSoFar(result);
    return outOf(full, { ...result, score }) ?? [];
  });
  return { scores: [...classScores(results), ...partial].sort((a, b) => a - b), unmarked: waiting.length };
}

export function medianOf(sorted: readonly number[]): number {
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/** Each label is true of every score in its bin. */
export function binsOf(scores: readonly number[], maxScore: number) {
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => maxScore / each <= 11) ?? Math.ceil(maxScore / 10);
  const last = Math.floor(maxScore / step);
  const areWhole = scores.every(Number.isInteger);
  const top = Math.max(maxScore, ...scores);
  return Array.from({ length: last + 1 }, (_, bin) => {
    const from = bin * step;
    const count = scores.filter((score) => Math.min(Math.floor(score / step), last) === bin).length;
    if (bin < last && !areWhole) {
      return { label: `${from}–<${from + step}`, inWords: `from ${from} to under ${from + step}`, count };
    }
    const to = bin < last ? from + step - 1 : Number(top.toFixed(2));
    return to === from
      ? { label: `${from}`, inWords: `with ${from}`, count }
      : { label: `${from}–${to}`, inWords: `from ${from} to ${to}`, count };
  });
}

export function caseRates(results: readonly Result[]): Rate[] {
  return (results[0]?.cases ?? []).map(({ name }, index) => {
    // A case that could not be run was neither passed nor failed.
    const graded = results.filter(({ cases }) => cases[index] && !isUngraded(cases[index]));
    return {
      name,
      percent: graded.length > 0 ? percentOf(countPassing(graded, name), graded.length) : undefined,
      unmarked: 0,
    };
  });
}

export function checkRates(results: readonly Result[]): Rate[] {
  return (results[0]?.checks ?? []).map(({ name }) => {
    const all = results.flatMap((result) => {
      const check = result.checks.find((each) => each.name === name);
      return check ? { check, state: checkState(check, result), waits: awaitsTeacher(result) } : [];
    });
    const scored = all.filter(({ state }) => state === 'scored');
    const met = scored.filter(({ check }) => !lostPoints(check) && (check.maxScore > 0 || check.findings.length === 0));
    const unmarked = all.filter(({ state, waits }) => state === 'unmarked' && waits).length;
    return { name, percent: scored.length > 0 ? percentOf(met.length, scored.length) : undefined, unmarked };
  });
}

/** 99.8% must not read as everyone, nor 0.2% as nobody. */
function percentOf(count: number, total: number): number {
  const percent = (100 * count) / total;
  return percent % 100 === 0 ? percent : Math.min(99, Math.max(1, Math.round(percent)));
}
