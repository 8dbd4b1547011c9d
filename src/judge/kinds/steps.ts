// The outcomes of the steps that were run → that of their case: the first failure, or else the last step's.

import { commandLine, withArguments } from '../../base/command.ts';
import { whatWentWrong } from '../../results/explain.ts';
import { type CasePart, DURATION_MS, type Outcome, type StepRecord } from '../../results/types.ts';
import { type Case, checksOutput, type DialogueCase, type StepsCase } from '../../spec/types.ts';
import { neverRan } from '../outcome.ts';
import { evidenceIn } from '../parts.ts';

export function judgeSteps(testCase: StepsCase, outcomes: readonly Outcome[]): Outcome {
  const { steps, credit } = testCase;
  const index = outcomes.length - 1;
  const [outcome, step] = [outcomes[index], steps[index]];
  if (!outcome || !step) return neverRan('error', 'This case has no steps.');
  const hasFailed = outcome.verdict !== 'passed' && outcome.ending !== undefined;
  return {
    ...outcome,
    // Layout earns its share only where all else is right, and nothing is known of the steps that were not run.
    ...(outcome.verdict === 'wrong-layout' && index < steps.length - 1 && { verdict: 'wrong-output' }),
    ...(hasFailed && {
      step: stepRecord(step, index, steps.length),
      expected: outcome.expected ?? step.transcript?.text,
      sent: outcome.sent ?? (step.io === 'pipe' ? step.input : undefined),
    }),
    guessed: outcomes.some(({ guessed }) => guessed),
    ...(outcomes.some(({ endOfInput }) => endOfInput) && { endOfInput: true }),
    ...(credit === 'parts' && outcome.ending && { parts: partsOf(steps, outcomes) }),
    [DURATION_MS]: outcomes.reduce((sum, each) => sum + (each[DURATION_MS] ?? 0), 0),
  };
}

export function stepRecord({ run, args, io, page, line }: Case, index: number, count: number): StepRecord {
  const command = commandLine(withArguments(run ?? [], args));
  return {
    number: index + 1,
    of: count,
    io,
    ...(page && { line }),
    ...(command !== '' && { command: run ? command : `… ${command}` }),
  };
}

/** A step that only sets things up earns nothing. The last always counts, so that a case that fails never earns all. */
function partsOf(steps: readonly DialogueCase[], outcomes: readonly Outcome[]): CasePart[] {
  return steps.flatMap((step, index) => {
    const outcome = outcomes[index];
    const passed = outcome?.verdict === 'passed';
    const message = outcome ? whatWentWrong(outcome) : 'It was not run, as an earlier step failed.';
    const counts = checksOutput(step) || index === steps.length - 1;
    const why = !passed && { message, got: outcome && evidenceIn(outcome) };
    return counts ? { name: `step ${index + 1}`, passed, ...why } : [];
  });
}
