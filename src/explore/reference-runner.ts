// Runs the reference, and turns what it does into cases that any correct program must pass.

import { linesOf } from '../base/text/transcript.ts';
import { UserError } from '../base/user-error.ts';
import { hasPattern } from '../compare/pattern.ts';
import type { CaseRun } from '../judge/outcome.ts';
import { showsFailure } from '../languages/failures.ts';
import { inputOf } from '../replay/kinds/dialogue.ts';
import type { Program } from '../replay/program.ts';
import { runCase } from '../replay/run-case.ts';
import { whatWentWrong } from '../results/explain.ts';
import type { Input } from '../run/types.ts';
import type { Case, Spec } from '../spec/types.ts';
import { type DialogueState, dialogueStateOf, type Move } from './dialogue-state.ts';
import { LearnedPatterns } from './learned-patterns.ts';
import type { StateGraph, Trace } from './state-graph.ts';

/** A case made from a run of the reference. */
export interface Probe {
  testCase: Case;
  trace: Trace;
  scenario: Scenario;
}

/** One way of starting the program, taken from a case of the spec, and what has been seen of the reference so. */
export interface Scenario {
  graph: StateGraph;
  template: Case;
  /** The program reads until its input ends, so that ^D is part of what it must handle. */
  readsToEnd: boolean;
}

export class ReferenceRunner {
  private readonly patterns = new LearnedPatterns();

  constructor(
    private readonly spec: Spec,
    private readonly reference: Program,
  ) {}

  /** To be done before any walk. */
  async learnPatterns(cases: readonly Case[]): Promise<void> {
    if (!cases.some(({ transcript }) => linesOf(transcript?.text ?? '').some(hasPattern))) return;
    const runs = await Promise.all(
      cases.map(async (each) => [each, await this.run(each, inputOf(each, false))] as const),
    );
    for (const [each, run] of runs) this.patterns.learn(each.transcript?.text ?? '', run, each.compare);
  }

  /** Lets `choose` answer until it gives up or the reference ends. `probe` is undefined if there is no fair case in it. */
  async walk(scenario: Scenario, choose: (state: DialogueState, soFar: readonly Move[]) => string | undefined) {
    let trace: Trace = { moves: [], last: undefined };
    let seen = 0;
    const next = (index: number, transcript: () => string) => {
      if (index === 0) [trace, seen] = [{ moves: [], last: undefined }, 0];
      const text = transcript();
      const state = dialogueStateOf(text.slice(index === 0 ? 0 : text.indexOf('\n', seen) + 1), trace.moves.at(-1));
      const answer = choose(state, trace.moves);
      if (answer === undefined) trace.last = state;
      else trace.moves.push({ state, answer });
      seen = text.length;
      return answer;
    };
    const { template, readsToEnd } = scenario;
    let run = await this.run(template, { io: 'terminal', typist: { next }, end: readsToEnd ? 'exit' : 'waiting' });
    const waits = run.ending.kind === 'waiting' && !readsToEnd;
    const failed = !waits && !this.endsWell(run);
    trace.closingOutput = run.transcript.slice(run.transcript.indexOf('\n', seen) + 1).slice(0, 2000);
    const input = trace.moves.map(({ answer }) => answer);
    if (failed || (waits && template.io === 'pipe')) return { scenario, trace, failed, probe: undefined };
    if (template.io === 'pipe') run = await this.run(template, inputOf({ ...template, input }, false));
    const text = this.patterns.expectedText(run, template.compare);
    const transcript = { text, file: this.spec.file, firstLine: 1, keys: [] };
    const end = waits ? 'waiting' : 'exit';
    const testCase: Case = { ...template, input, end, exit: this.exitOf(run, template), transcript };
    return { scenario, trace, failed, probe: waits || this.endsWell(run) ? { testCase, trace, scenario } : undefined };
  }

  /** Throws unless the reference passes the case, as one that repeats itself will. */
  async confirm(testCase: Case, what: string): Promise<void> {
    const outcome = await runCase(testCase, this.reference);
    if (outcome.verdict !== 'passed') throw new UserError(`${what} ${whatWentWrong(outcome)}`);
  }

  async run(template: Case, input: Input): Promise<CaseRun> {
    const run = await this.reference({ ...template, judge: undefined }, input);
    if ('verdict' in run) throw new UserError(`The reference cannot be run: ${run.message}\n${run.log ?? ''}`.trim());
    if (run.ending.kind === 'error') throw new UserError(run.ending.reason);
    return run;
  }

  /** With a status that some case expects, and no traceback. */
  private endsWell({ ending, transcript, stderr = '' }: CaseRun): boolean {
    if (ending.kind !== 'exited') return false;
    const isExpected = this.spec.cases.some(({ exit }) => exit === ending.status || exit === 'any');
    return ending.status === 0 || (isExpected && !showsFailure('crashReport', transcript + stderr));
  }

  /** Where the spec takes any status for one failure, it may for another. */
  private exitOf({ ending }: CaseRun, { exit }: Case): Case['exit'] {
    if (ending.kind !== 'exited' || exit === 'any') return exit;
    return ending.status !== 0 && this.spec.cases.some((each) => each.exit === 'any') ? 'any' : ending.status;
  }
}
