// The seeded series of dialogues that a program is tried on. It depends on the reference alone, so a class shares it.

import { hashValue } from '../base/hash.ts';
import type { Limits } from '../base/limits.ts';
import { UserError } from '../base/user-error.ts';
import { quote } from '../base/visible.ts';
import { IF_IT_VARIES } from '../grade/explain.ts';
import type { Program } from '../grade/program.ts';
import { typistOf } from '../run/run.ts';
import type { Case, Spec } from '../spec/spec.ts';
import { Answers } from './answers.ts';
import { Atlas, type Trail } from './atlas.ts';
import { Oracle, type Probe, type Setup } from './oracle.ts';

/** Dialogues are made and tried this many at a time, whatever --jobs is, so that a seed always gives the same ones. */
export const BATCH = 4;
const FIRST_LENGTH = 16;
const LONGEST = 160;

/** One way of starting the program, and what has been seen of the reference when it is started so. */
export interface Ground extends Setup {
  atlas: Atlas;
}

export interface GroundedProbe extends Probe {
  ground: Ground;
}

export class Probes {
  readonly answers: Answers;
  readonly warnings: string[] = [];
  /** Dialogues that were cut short because the reference itself failed. */
  leftOut = 0;
  leftOutInput: string[] | undefined;
  private readonly oracle: Oracle;
  private readonly seed: number;
  private readonly grounds: Ground[] = [];
  private readonly batches: Promise<GroundedProbe[]>[] = [];
  private readonly replayed = new Map<string, Promise<GroundedProbe | undefined>>();

  private constructor(spec: Spec, reference: Program, seed: number) {
    this.answers = new Answers(spec.answers);
    this.oracle = new Oracle(spec, reference);
    this.seed = seed;
  }

  /** Learns from the spec's cases. Throws if the reference fails them, or does not repeat itself. */
  static async learn(spec: Spec, reference: Program, seed: number): Promise<Probes> {
    const cases = spec.cases.filter(({ transcript, input, run }) => transcript && input.length > 0 && !run);
    if (cases.length === 0) {
      throw new UserError(
        `${spec.label} has no case with both input and an expected transcript, so there is nothing to learn from. Add one with \`nim record\`.`,
      );
    }
    const probes = new Probes(spec, reference, seed);
    await probes.oracle.learnPatterns(cases);
    const grounds = new Map<string, Ground>();
    for (const { setup, trail } of await Promise.all(cases.map((each) => probes.study(each)))) {
      const { args, env, files, io, compare } = setup.template;
      const key = hashValue([args, env, files, io, compare, setup.readsToEnd]);
      const ground = grounds.get(key) ?? { ...setup, atlas: new Atlas() };
      grounds.set(key, ground);
      ground.template = { ...ground.template, limits: widest(ground.template.limits, setup.template.limits) };
      for (const { situation, answer } of trail.moves) probes.answers.learn(situation, answer);
      probes.remember(ground, trail);
    }
    probes.grounds.push(...grounds.values());
    const unmet = probes.answers.unmet(Object.keys(spec.answers));
    probes.warnings.push(
      ...unmet.map((prompt) => `No case reaches the prompt ${quote(prompt)} of explore.answers. Check its spelling.`),
    );
    return probes;
  }

  /** It may hold fewer than BATCH, where a dialogue gave no fair case. */
  batch(number: number): Promise<GroundedProbe[]> {
    for (let next = this.batches.length; next <= number; next++) {
      this.batches.push((this.batches[next - 1] ?? Promise.resolve()).then(() => this.makeBatch(next)));
    }
    return this.batches[number] ?? Promise.resolve([]);
  }

  /** The case for these inputs, as far as the reference reads them. Undefined if it fails, or an answer is not permitted. */
  replay(ground: Ground, inputs: readonly string[]): Promise<GroundedProbe | undefined> {
    const key = `${this.grounds.indexOf(ground)}\n${inputs.join('\n')}\n${inputs.length}`;
    const known = this.replayed.get(key) ?? this.follow(ground, inputs);
    this.replayed.set(key, known);
    return known;
  }

  async confirm({ testCase }: Probe): Promise<void> {
    await this.oracle.confirm(
      testCase,
      `The reference does not repeat itself on the input ${testCase.input.slice(0, 30).join(', ')}. ${IF_IT_VARIES}`,
    );
  }

  private async study(testCase: Case): Promise<{ setup: Setup; trail: Trail }> {
    const template: Case = {
      ...testCase,
      writes: {},
      contains: undefined,
      stderr: undefined,
      hint: undefined,
      hidden: false,
      inputIsBlock: false,
      inputFile: undefined,
    };
    const { endOfInput } = await this.oracle.run(template, {
      io: 'terminal',
      typist: typistOf(testCase.input),
      end: testCase.end,
    });
    const setup = { template, readsToEnd: endOfInput !== undefined };
    const { trail, probe } = await this.oracle.walk(setup, (_, sofar) => testCase.input[sofar.length]);
    if (probe) await this.confirm(probe);
    await this.oracle.confirm(
      testCase,
      `The reference fails its own case ${quote(testCase.name)}, so it cannot judge others.`,
    );
    return { setup, trail };
  }

  private async makeBatch(number: number): Promise<GroundedProbe[]> {
    this.answers.bisect();
    const walks = await Promise.all(Array.from({ length: BATCH }, (_, offset) => this.wander(number * BATCH + offset)));
    const probes: GroundedProbe[] = [];
    for (const { ground, trail, failed, probe } of walks) {
      this.remember(ground, trail);
      const input = trail.moves.map(({ answer }) => answer);
      if (failed) this.leftOut++;
      if (failed && input.length < (this.leftOutInput?.length ?? Infinity)) this.leftOutInput = input;
      const usable = probe ? { ...probe, ground } : await this.replay(ground, input.slice(0, -1));
      if (usable) probes.push(usable);
    }
    return probes;
  }

  private async wander(index: number) {
    const ground = this.grounds[index % this.grounds.length] as Ground;
    const length = ground.readsToEnd
      ? 1 + (index % (2 * ground.template.input.length + 2))
      : Math.min(LONGEST, FIRST_LENGTH * (1 + index));
    let seed = 0;
    const walked = await this.oracle.walk(ground, (situation, sofar) => {
      if (sofar.length === 0) seed = Number.parseInt(hashValue([this.seed, index]).slice(0, 8), 16);
      // Near its length, a dialogue looks for the way out, so that endings are tried too.
      if (sofar.length >= (ground.readsToEnd ? length : length + FIRST_LENGTH)) return undefined;
      const chosen = ground.atlas.choose(situation, this.answers.at(situation), sofar, sofar.length >= length, seed);
      seed = chosen.seed;
      return chosen.answer;
    });
    return { ...walked, ground };
  }

  private async follow(ground: Ground, inputs: readonly string[]): Promise<GroundedProbe | undefined> {
    let permitted = true;
    const { probe } = await this.oracle.walk(ground, (situation, sofar) => {
      const answer = inputs[sofar.length];
      permitted &&= answer === undefined || this.answers.permits(situation, answer);
      return permitted ? answer : undefined;
    });
    return permitted && probe ? { ...probe, ground } : undefined;
  }

  private remember(ground: Ground, trail: Trail): void {
    ground.atlas.add(trail);
    for (const [index, { situation, answer }] of trail.moves.entries()) {
      this.answers.observe(
        situation,
        answer,
        (trail.moves[index + 1]?.situation ?? trail.last)?.output ?? trail.farewell ?? '',
      );
    }
  }
}

function widest(one: Limits, other: Limits): Limits {
  const of = (key: keyof Limits) => Math.max(one[key], other[key]);
  return { timeMs: of('timeMs'), wallMs: of('wallMs'), memoryBytes: of('memoryBytes'), outputBytes: of('outputBytes') };
}
