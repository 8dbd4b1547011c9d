import { once } from '../../base/once.ts';
import { NO_WORDS, type Words } from '../../compare/words.ts';
import { judgeClosest } from '../../judge/judge.ts';
import { judgeSteps } from '../../judge/kinds/steps.ts';
import { namesFilledIn, wordsAfter } from '../../judge/names.ts';
import { type Judged, neverRan } from '../../judge/outcome.ts';
import type { Outcome } from '../../results/types.ts';
import { deservesRetry } from '../../run/host.ts';
import { Workspace } from '../../run/workspace.ts';
import type { DialogueCase, StepsCase } from '../../spec/types.ts';
import { leftNames } from '../execute.ts';
import type { Program } from '../program.ts';
import { runDialogue } from './dialogue.ts';

export const SKIPPED_BY_CRAM = 80;
const ENDED_THE_SHELL = {
  verdict: 'crashed',
  message: 'This command ended the shell, so the rest could not run.',
} as const;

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
  let isSkipped = false;
  await inOneShell(testCase, program, isAlone, async (inFolder) => {
    for (const step of stepsToRun(testCase)) {
      const filled = namesFilledIn(step, words);
      const { outcome, run } = await runDialogue(filled, inFolder, patient);
      const isCutShort = run?.shellStatus !== undefined && outcomes.length < testCase.steps.length - 1;
      isSkipped = run?.shellStatus === SKIPPED_BY_CRAM;
      if (outcomes.every(({ verdict }) => verdict === 'passed')) {
        last = {
          outcome: isCutShort && outcome.verdict === 'passed' ? { ...outcome, ...ENDED_THE_SHELL } : outcome,
          run,
        };
        outcomes.push(last.outcome);
      }
      // After a difference, a cram file may still clear up, or say that it is to be skipped.
      const goesOn = testCase.page?.kind === 'cram' ? run?.ending.kind === 'exited' : outcome.verdict === 'passed';
      if (!run || !goesOn || isCutShort) return;
      words = wordsAfter(filled.alternatives ? judgeClosest(filled, run).variant : filled, run, words);
    }
  });
  if (isSkipped) return { outcome: neverRan('skipped', `It exited with status ${SKIPPED_BY_CRAM}.`) };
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
