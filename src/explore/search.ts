// Looks for a dialogue that a program fails, and makes it short. Each shorter candidate goes to the reference first,
// which says what it must look like, and only those that end in the same kind of step are worth a run of the program.

import type { Program } from '../replay/program.ts';
import { type Move, shapeOf } from './dialogue-state.ts';
import { BATCH, type Probes } from './probes.ts';
import type { Probe } from './reference-runner.ts';
import { type Counterexample, inputsToFailure, Trial } from './trial.ts';

export const DEFAULT_RUNS = 60;
// The ways of shrinking, each with the runs of the program, and of the reference, that it may use.
const WAYS = [
  { candidatesOf: shortCuts, runs: 16 },
  { candidatesOf: deletions, runs: 48 },
];
const MAX_CANDIDATES = 400;

/** `runs` is how many dialogues were tried, without those of shrinking. */
export async function search(program: Program, probes: Probes, maxRuns: number) {
  const trial = new Trial(program);
  for (let number = 0; number * BATCH < maxRuns; number++) {
    const batch = (await probes.batch(number)).slice(0, maxRuns - number * BATCH);
    const found = await trial.firstFailure(batch);
    if (!found) continue;
    const { runs } = trial;
    await probes.confirm(found.probe);
    const counterexample = await shrink(found, trial, probes);
    await probes.confirm(counterexample.probe);
    return { runs, counterexample };
  }
  return { runs: trial.runs, counterexample: undefined };
}

async function shrink(found: Counterexample, trial: Trial, probes: Probes): Promise<Counterexample> {
  let best = await cutAtFailure(found, trial, probes);
  // A program that hangs costs its whole time limit at each try.
  const budgetShare = best.outcome.verdict === 'timed-out' ? 1 / 6 : 1;
  for (const { candidatesOf, runs } of WAYS) {
    const lastRun = trial.runs + runs * budgetShare;
    for (let shorter: Counterexample | undefined = best; shorter; ) {
      best = shorter;
      shorter = await firstThatFails(candidatesOf(best, trial, probes), best.probe, trial, probes, lastRun);
      shorter &&= await cutAtFailure(shorter, trial, probes);
    }
  }
  return best;
}

async function cutAtFailure(counterexample: Counterexample, trial: Trial, probes: Probes): Promise<Counterexample> {
  const { scenario, testCase } = counterexample.probe;
  const count = inputsToFailure(counterexample);
  // Where the program's prompt differs, or it reads ahead, the difference shows only with the next input.
  for (const length of [count, count + 1].filter((each) => each < testCase.input.length)) {
    const cut = await probes.replay(scenario, testCase.input.slice(0, length));
    const failure = cut && (await trial.firstFailure([cut]));
    if (failure) return failure;
  }
  return counterexample;
}

async function firstThatFails(candidates: string[][], best: Probe, trial: Trial, probes: Probes, lastRun: number) {
  const { scenario, testCase } = best;
  const isFit = (probe: Probe) =>
    probe.testCase.input.length < testCase.input.length && lastStep(probe) === lastStep(best);
  const fit: Probe[] = [];
  const distinct = new Map(candidates.map((inputs) => [inputs.join('\n'), inputs]));
  const waiting = [...distinct.values()].slice(0, MAX_CANDIDATES);
  while (trial.runs < lastRun && waiting.length + fit.length > 0) {
    const replayed = await Promise.all(waiting.splice(0, BATCH).map((inputs) => probes.replay(scenario, inputs)));
    fit.push(...replayed.filter((probe) => probe !== undefined).filter(isFit));
    if (fit.length < BATCH && waiting.length > 0) continue;
    const failure = await trial.firstFailure(fit.splice(0, BATCH));
    if (failure) return failure;
  }
  return undefined;
}

function lastStep({ trace }: Probe): string {
  return `${trace.moves.at(-1)?.state.question}\0${shapeOf(trace.last)}`;
}

/** Other, shorter ways to the same kind of step. The very same step comes first, then those that the program has seldom got right. */
function shortCuts({ probe: { scenario, trace } }: Counterexample, trial: Trial, probes: Probes): string[][] {
  const failing = trace.moves.at(-1);
  const shape = shapeOf(trace.last);
  const routes = scenario.graph.routes().filter(({ state }) => state.question === failing?.state.question);
  const answers = routes[0] ? probes.answers.at(routes[0].state) : [];
  const fitting = answers.filter(
    (answer) =>
      answer === failing?.answer || routes.some(({ state }) => scenario.graph.shapeAfter(state, answer) === shape),
  );
  const doubt = (move: Move) =>
    move.answer === failing?.answer && move.state.context === failing.state.context
      ? -1
      : Math.min(1, trial.timesRight(move, shape));
  return routes
    .filter(({ inputs }) => inputs.length + 1 < trace.moves.length)
    .flatMap(({ inputs, state }) => fitting.map((answer) => ({ inputs: [...inputs, answer], state, answer })))
    .filter(({ state, answer }) => (scenario.graph.shapeAfter(state, answer) ?? shape) === shape)
    .sort((a, b) => doubt(a) - doubt(b) || a.inputs.length - b.inputs.length)
    .map(({ inputs }) => inputs);
}

/** The inputs less all that were refused, then less one stretch between two like questions, the longest first. */
function deletions({ probe: { trace, testCase } }: Counterexample): string[][] {
  const { input } = testCase;
  const questions = [...trace.moves.map(({ state }) => state.question), trace.last?.question];
  const accepted = input.filter((_, index) => index >= input.length - 1 || questions[index] !== questions[index + 1]);
  const stretches = input.flatMap((_, from) =>
    questions.flatMap((question, to) => (to > from && question === questions[from] ? [{ from, to }] : [])),
  );
  const isLoop = ({ from, to }: { from: number; to: number }) =>
    Number(trace.moves[from]?.state.lastOutput === trace.moves[to]?.state.lastOutput);
  stretches.sort((a, b) => isLoop(b) - isLoop(a) || b.to - b.from - (a.to - a.from));
  return [accepted, ...stretches.map(({ from, to }) => input.toSpliced(from, to - from))];
}
