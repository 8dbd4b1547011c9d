// `expect: { any-of }`. The run is judged against each right output, and the outcome that is best for the program stands. Pure.

import { distance } from 'fastest-levenshtein';
import { shownExpected } from '../compare/output.ts';
import { scoreCase } from '../results/score.ts';
import type { Outcome } from '../results/types.ts';
import { type Case, variantsOf } from '../spec/types.ts';

const MAX_COMPARED_CHARACTERS = 5000;

/** The case with just its closest output expected, and the outcome of that. */
export function closestVariant(
  testCase: Case,
  judgeOne: (variant: Case) => Outcome,
): { variant: Case; outcome: Outcome } {
  const variants = variantsOf(testCase);
  const tried = [];
  for (const [index, variant] of variants.entries()) {
    const outcome = judgeOne(variant);
    if (outcome.verdict === 'passed' || variants.length === 1) return { variant, outcome };
    tried.push({ variant, outcome, index, nearness: nearness(variant, outcome) });
  }
  const { variant, outcome, index } = tried.reduce((best, each) => {
    const at = each.nearness.findIndex((value, place) => value !== best.nearness[place]);
    return (each.nearness[at] ?? 0) > (best.nearness[at] ?? 0) ? each : best;
  });
  const { mismatch } = outcome;
  const { transcript, io, compare } = variant;
  if (!transcript || mismatch?.in !== 'transcript' || mismatch.screen) return { variant, outcome };
  return {
    variant,
    outcome: {
      ...outcome,
      mismatch: { ...mismatch, anyOf: { number: index + 1, of: variants.length } },
      expected: io === 'pipe' ? shownExpected(transcript, compare) : transcript.text,
    },
  };
}

/** Each number counts only where those before it are equal. An output that could not be compared may have been the right one. */
function nearness(variant: Case, outcome: Outcome): number[] {
  const { verdict, mismatch, transcript } = outcome;
  const start = (text = '') => text.slice(0, MAX_COMPARED_CHARACTERS).trimEnd();
  return [
    Number(verdict === 'error'),
    scoreCase({ ...outcome, name: '' }, { ...variant, points: 1 }).score ?? 0,
    Number(mismatch?.in !== 'transcript'),
    Number(verdict === 'wrong-layout'),
    -(mismatch?.differences.length ?? 0),
    -distance(start(variant.transcript?.text), start(transcript)),
    mismatch?.agreedLines ?? 0,
  ];
}
