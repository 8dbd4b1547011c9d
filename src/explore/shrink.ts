// Makes a failing dialogue short. Each candidate goes to the reference first, which says what it must look like, and
// only those that end in the same kind of step as the failure are worth a run of the program.

import { type Move, shapeOf } from './dialogue-state.ts';
import { BATCH, type Probes, type ScenarioProbe } from './probes.ts';
import { type Counterexample, inputsToFailure, type Trial } from './trial.ts';

// Runs of the program, and of the reference, that one way of shrinking may use.
const RUNS = { shortCuts: 16, deletions: 48 };
const MAX_CANDIDATES = 400;

export async function shrink(found: Counterexample, trial: Trial, probes: Probes): Promise<Counterexample> {
  let best = await cutAtFailure(found, trial, probes);
  // A program that hangs costs its whole time limit at each try.
  const budgetShare = best.outcome.verdict === 'timed-out' ? 1 / 6 : 1;
  for (const [candidatesOf, runs] of [
    [shortCuts, RUNS.shortCuts],
    [deletions, RUNS.deletions],
  ] as const) {
    const lastRun = trial.runs + runs * budgetShare;
    for (let shorter: Counterexample | undefined = best; shorter; ) {
      best = shorter;
      shorter = await firstThatFails(candidatesOf(best, trial, probes), best, trial, probes, lastRun);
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

async function firstThatFails(
  candidates: string[][],
  best: Counterexample,
  trial: Trial,
  probes: Probes,
  lastRun: number,
): Promise<Counterexample | undefined> {
  const { scenario, testCase } = best.probe;
  const fit: ScenarioProbe[] = [];
  const distinct = new Map(candidates.map((inputs) => [inputs.join('\n'), inputs]));
  const waiting = [...distinct.values()].slice(0, MAX_CANDIDATES);
  while (trial.runs < lastRun && waiting.length + fit.length > 0) {
    for (const probe of await Promise.all(waiting.splice(0, BATCH).map((inputs) => probes.replay(scenario, inputs)))) {
      if (probe && probe.testCase.input.length < testCase.input.length && lastStep(probe) === lastStep(best.probe)) {
        fit.push(probe);
      }
    }
    const failure =
      fit.length >= BATCH || waiting.length === 0 ? await trial.firstFailure(fit.splice(0, BATCH)) : undefined;
    if (failure) return failure;
  }
  return undefined;
}

function lastStep({ trace }: ScenarioProbe): string {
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
