// The seeded series of dialogues that a program is tried on. It depends on the reference alone, so a class shares it.

import { hashValue } from '../base/hash.ts';
import type { Limits } from '../base/limits.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { asText } from '../compare/options.ts';
import { IF_IT_VARIES } from '../judge/explain.ts';
import type { Notice } from '../notices/notice.ts';
import type { Program } from '../replay/program.ts';
import { typistOf } from '../run/types.ts';
import type { Case, Spec } from '../spec/types.ts';
import { Answers } from './answers.ts';
import { type Probe, ReferenceRunner, type Scenario } from './reference-runner.ts';
import { StateGraph, type Trace, transitionsOf } from './state-graph.ts';

/** Dialogues are made and tried this many at a time, whatever --jobs is, so that a seed always gives the same ones. */
export const BATCH = 4;
const FIRST_LENGTH = 16;
const LONGEST = 160;

export class Probes {
  readonly answers: Answers;
  readonly notices: Notice[] = [];
  /** Dialogues that were cut short because the reference itself failed. */
  leftOut = 0;
  leftOutInput: string[] | undefined;
  private readonly runner: ReferenceRunner;
  private readonly scenarios: Scenario[] = [];
  private readonly batches: Promise<Probe[]>[] = [];
  private readonly replayed = new Map<string, Promise<Probe | undefined>>();

  private constructor(
    spec: Spec,
    reference: Program,
    private readonly seed: number,
  ) {
    this.answers = new Answers(spec.answers);
    this.runner = new ReferenceRunner(spec, reference);
  }

  /** Learns from the spec's cases. Throws if the reference fails them, or does not repeat itself. */
  static async learn(spec: Spec, reference: Program, seed: number): Promise<Probes> {
    // Where several outputs are right, to differ from the reference's is no fault.
    const cases = spec.cases.filter(
      ({ kind, transcript, alternatives, input, run, script, terminal, judge }) =>
        kind === 'dialogue' &&
        !script &&
        !terminal &&
        (transcript || judge) &&
        !alternatives &&
        input.length > 0 &&
        !run,
    );
    if (cases.length === 0) {
      throw new UserError(
        `${spec.label} has no case with both input and an expected transcript, so there is nothing to learn from. Add one with \`nim record\`.`,
      );
    }
    const probes = new Probes(spec, reference, seed);
    await probes.runner.learnPatterns(cases);
    const scenarios = new Map<string, Scenario>();
    for (const { scenario: own, trace } of await Promise.all(cases.map((each) => probes.study(each)))) {
      const { args, env, files, io, compare, judge, limits } = own.template;
      const key = hashValue([args, env, files, io, compare, judge, own.readsToEnd]);
      const scenario = scenarios.get(key) ?? own;
      scenarios.set(key, scenario);
      scenario.template = { ...scenario.template, limits: widest(scenario.template.limits, limits) };
      for (const { state, answer } of trace.moves) probes.answers.learn(state, answer);
      probes.remember(scenario, trace);
    }
    probes.scenarios.push(...scenarios.values());
    const unmet = Object.keys(spec.answers).filter((prompt) => !probes.answers.hasMet(prompt));
    for (const prompt of unmet) probes.notices.push({ code: 'unreached-prompt', facts: { prompt } });
    return probes;
  }

  /** It may hold fewer than BATCH, where a dialogue gave no fair case. */
  batch(number: number): Promise<Probe[]> {
    for (let next = this.batches.length; next <= number; next++) {
      this.batches.push((this.batches[next - 1] ?? Promise.resolve()).then(() => this.makeBatch(next)));
    }
    return this.batches[number] ?? Promise.resolve([]);
  }

  /** The case for these inputs, as far as the reference reads them. Undefined if it fails, or an answer is not permitted. */
  replay(scenario: Scenario, inputs: readonly string[]): Promise<Probe | undefined> {
    const key = `${this.scenarios.indexOf(scenario)}\n${inputs.join('\n')}\n${inputs.length}`;
    const known = this.replayed.get(key) ?? this.follow(scenario, inputs);
    this.replayed.set(key, known);
    return known;
  }

  async confirm({ testCase }: Probe): Promise<void> {
    const input = testCase.input.slice(0, 30).join(', ');
    await this.runner.confirm(testCase, `The reference does not repeat itself on the input ${input}. ${IF_IT_VARIES}`);
  }

  private async study(testCase: Case): Promise<{ scenario: Scenario; trace: Trace }> {
    const template: Case = {
      ...testCase,
      writes: {},
      contains: undefined,
      lacks: undefined,
      stderr: undefined,
      hint: undefined,
      needs: undefined,
      hidden: false,
      inputIsBlock: false,
      inputFile: undefined,
      pipedInput: undefined,
      compare: testCase.io === 'pipe' ? testCase.compare : asText(testCase.compare),
    };
    const typist = typistOf(testCase.input);
    const { endOfInput } = await this.runner.run(template, { io: 'terminal', typist, end: testCase.end });
    const scenario = { template, readsToEnd: endOfInput !== undefined, graph: new StateGraph() };
    const { trace, probe } = await this.runner.walk(scenario, (_, soFar) => testCase.input[soFar.length]);
    if (probe) await this.confirm(probe);
    const name = quote(testCase.name);
    await this.runner.confirm(testCase, `The reference fails its own case ${name}, so it cannot judge others.`);
    return { scenario, trace };
  }

  private async makeBatch(number: number): Promise<Probe[]> {
    this.answers.bisect();
    const walks = Array.from({ length: BATCH }, (_, offset) => this.randomWalk(number * BATCH + offset));
    const probes: Probe[] = [];
    for (const { scenario, trace, failed, probe } of await Promise.all(walks)) {
      this.remember(scenario, trace);
      const input = trace.moves.map(({ answer }) => answer);
      if (failed) this.leftOut++;
      if (failed && input.length < (this.leftOutInput?.length ?? Infinity)) this.leftOutInput = input;
      const usable = probe ?? (await this.replay(scenario, input.slice(0, -1)));
      if (usable) probes.push(usable);
    }
    return probes;
  }

  private randomWalk(index: number) {
    const scenario = this.scenarios[index % this.scenarios.length] as Scenario;
    const length = scenario.readsToEnd
      ? 1 + (index % (2 * scenario.template.input.length + 2))
      : Math.min(LONGEST, FIRST_LENGTH * (1 + index));
    let seed = 0;
    return this.runner.walk(scenario, (state, soFar) => {
      if (soFar.length === 0) seed = Number.parseInt(hashValue([this.seed, index]).slice(0, 8), 16);
      // Near its length, a dialogue looks for the way out, so that endings are tried too.
      if (soFar.length >= (scenario.readsToEnd ? length : length + FIRST_LENGTH)) return undefined;
      const chosen = scenario.graph.choose(state, this.answers.at(state), soFar, soFar.length >= length, seed);
      seed = chosen.seed;
      return chosen.answer;
    });
  }

  private async follow(scenario: Scenario, inputs: readonly string[]): Promise<Probe | undefined> {
    let permitted = true;
    const { probe } = await this.runner.walk(scenario, (state, soFar) => {
      const answer = inputs[soFar.length];
      // Shrinking moves answers to other prompts, where they may ask what students were never told to handle.
      permitted &&= answer === undefined || this.answers.at(state).includes(answer);
      return permitted ? answer : undefined;
    });
    return permitted ? probe : undefined;
  }

  private remember(scenario: Scenario, trace: Trace): void {
    scenario.graph.add(trace);
    for (const { state, answer, next } of transitionsOf(trace)) {
      this.answers.observe(state, answer, next?.output ?? trace.closingOutput ?? '');
    }
  }
}

function widest(one: Limits, other: Limits): Limits {
  const of = (key: keyof Limits) => Math.max(one[key], other[key]);
  return { timeMs: of('timeMs'), wallMs: of('wallMs'), memoryBytes: of('memoryBytes'), outputBytes: of('outputBytes') };
}
