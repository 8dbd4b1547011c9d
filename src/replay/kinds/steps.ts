import { once } from '../../base/once.ts';
import { NO_WORDS, type Words } from '../../compare/words.ts';
import { judgeClosest } from '../../judge/judge.ts';
import { judgeSteps } from '../../judge/kinds/steps.ts';
import { namesFilledIn, wordsAfter } from '../../judge/names.ts';
import type { Judged } from '../../judge/outcome.ts';
import type { Outcome } from '../../results/types.ts';
import { deservesRetry } from '../../run/host.ts';
import { Workspace } from '../../run/workspace.ts';
import type { DialogueCase, StepsCase } from '../../spec/types.ts';
import { leftNames } from '../execute.ts';
import { pageRulesOf } from '../pages.ts';
import type { Program } from '../program.ts';
import { runDialogue } from './dialogue.ts';

/** Where the machine may be to blame, all the steps are run again, with the machine to themselves. */
export async function runSteps(
  testCase: StepsCase,
  program: Program,
  patient: boolean,
  isAlone = false,
): Promise<Judged> {
  const outcomes: Outcome[] = [];
  let words: Words = NO_WORDS;
  let last: Judged | undefined;
  const skipped = await inOneShell(testCase, program, isAlone, async (inShell) => {
    for (const step of stepsToRun(testCase)) {
      const filled = namesFilledIn(step, words);
      const judged = await runDialogue(filled, inShell, patient);
      const { outcome, run } = judged;
      if (outcome.verdict === 'skipped') return judged;
      if (!last || last.outcome.verdict === 'passed') {
        last = judged;
        outcomes.push(outcome);
      }
      const goesOn = pageRulesOf(step)?.goesOn ? run?.ending.kind === 'exited' : outcome.verdict === 'passed';
      if (!run || !goesOn) break;
      words = wordsAfter(filled.alternatives ? judgeClosest(filled, run).variant : filled, run, words);
    }
    return undefined;
  });
  if (skipped) return skipped;
  if (!isAlone && last?.run && deservesRetry(last.run)) return runSteps(testCase, program, patient, true);
  return { outcome: judgeSteps(testCase, outcomes), run: last?.run };
}

export function inOneShell<Result>(
  { steps }: StepsCase,
  program: Program,
  isAlone: boolean,
  work: (program: Program) => Promise<Result>,
) {
  const workspace = new Workspace(isAlone, {
    hasTerminal: steps.some(({ io }) => io === 'terminal'),
    timeMs: steps.reduce((sum, { limits }) => sum + limits.timeMs, 0),
  });
  return work((step, input) => program(step, input, undefined, workspace)).finally(() => workspace.close());
}

/** With what the whole case asks of them. They are made once, as patterns are compiled once for each. */
export const stepsToRun = once((testCase: StepsCase): DialogueCase[] => {
  const { steps, writes, absent = [], endOfInput, files, fileEntries } = testCase;
  return steps.map((step, index) => ({
    ...step,
    ...(index === steps.length - 1 && {
      writes: { ...writes, ...step.writes },
      absent: [...absent, ...(step.absent ?? [])],
    }),
    files,
    fileEntries,
    endOfInput: step.endOfInput ?? endOfInput,
    leftLater: [testCase, ...steps].flatMap(leftNames),
  }));
});
