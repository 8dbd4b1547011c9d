// A run × its case → an outcome. Pure.

import { TooCostly } from '../compare/match.ts';
import type { Outcome } from '../results/types.ts';
import type { Case } from '../spec/types.ts';
import { closestVariant } from './any-of.ts';
import { withFigures } from './figures.ts';
import { judgeCalls } from './kinds/calls.ts';
import { endedAsExpected, judgeDialogue } from './kinds/dialogue.ts';
import { judgeTests } from './kinds/tests.ts';
import { matcherOf, passesWith } from './matcher.ts';
import { withNamesFrom } from './names.ts';
import { type CaseRun, neverRan, observed } from './outcome.ts';
import { outputOf } from './output.ts';
import { expectingNothing, withParts } from './parts.ts';
import { withScreen } from './script.ts';

/** Steps are judged one by one, and then by `judgeSteps`. */
export function judge(testCase: Case, run: CaseRun): Outcome {
  return judgeClosest(testCase, run).outcome;
}

/** With the case as it was judged: of several right outputs, that expects only the closest. */
export function judgeClosest(testCase: Case, run: CaseRun): { variant: Case; outcome: Outcome } {
  return closestVariant(testCase, (variant) => judgeVariant(variant, run));
}

function judgeVariant(testCase: Case, run: CaseRun): Outcome {
  if (run.ending.kind === 'error') return neverRan('error', run.ending.reason);
  try {
    switch (testCase.kind) {
      case 'dialogue': {
        const filled = withNamesFrom(testCase, run);
        const judged = withFigures(withParts(filled, run, judgeDialogue(filled, run)), filled);
        return withScreen(withDetails(judged, filled, run), filled, run);
      }
      case 'steps':
        return neverRan('error', 'Steps have no run of their own.');
      case 'calls':
        return withFigures(judgeCalls(withNamesFrom(testCase, run), run), testCase);
      case 'tests':
        return judgeTests(testCase, run);
    }
  } catch (error) {
    if (!(error instanceof TooCostly)) throw error;
    // A flood that is too long to search has failed all the same.
    const isLost = testCase.kind === 'dialogue' && testCase.credit !== 'parts' && !endedAsExpected(testCase, run);
    if (isLost && !testCase.script) return judgeDialogue(expectingNothing(testCase), run);
    const message = `${error.message} Use fewer or simpler patterns, or a lower output limit.`;
    return { ...observed(run), verdict: 'error', message };
  }
}

/** What reports need of the comparison, beyond the verdict. */
function withDetails(judged: Outcome, testCase: Case, run: CaseRun): Outcome {
  const outcome = { ...judged, ...matcherOf(testCase).shownStreams(run) };
  if (outcome.verdict !== 'wrong-layout' || !outcome.mismatch) return outcome;
  return { ...outcome, mismatch: { ...outcome.mismatch, passesWith: passesWith(testCase, outputOf(run)) } };
}
