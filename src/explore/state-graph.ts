// What has been seen of the reference: which answer led from which context to which. It steers the search toward
// what has not been tried, and gives shrinking its short cuts.
import { draw } from '../base/random.ts';
import { type DialogueState, type Move, shapeOf } from './dialogue-state.ts';

/** A run of the reference: the moves made, and where the last one led, if it did not end the program. */
export interface Trace {
  moves: Move[];
  last: DialogueState | undefined;
  /** What it printed at its end. */
  closingOutput?: string;
}

interface Edge {
  next: DialogueState | undefined;
  visits: number;
}

/** Each move, with where it led. */
export function transitionsOf({ moves, last }: Trace): (Move & Pick<Edge, 'next'>)[] {
  return moves.map((move, index) => ({ ...move, next: moves[index + 1]?.state ?? last }));
}

export class StateGraph {
  private readonly edges = new Map<string, Map<string, Edge>>();
  /** By question and answer: how often it was given, and how often the program then went on to another question. */
  private readonly tallies = new Map<string, { given: number; led: number; ended: number }>();
  private start: DialogueState | undefined;

  add(trace: Trace): void {
    this.start ??= trace.moves[0]?.state;
    for (const { state, answer, next } of transitionsOf(trace)) {
      const from = this.edges.get(state.context) ?? new Map<string, Edge>();
      this.edges.set(state.context, from.set(answer, { next, visits: (from.get(answer)?.visits ?? 0) + 1 }));
      const { given, led, ended } = this.tallyOf(state, answer);
      this.tallies.set(`${state.question}\0${answer}`, {
        given: given + 1,
        led: led + Number(!!next && next.question !== state.question),
        ended: ended + Number(!next),
      });
    }
  }

  /** Picks at random, favouring what is new. `soFar` is this run's own moves, which the graph does not have yet. */
  choose(state: DialogueState, answers: readonly string[], soFar: readonly Move[], wantsToEnd: boolean, seed: number) {
    const weights = answers.map((answer) => this.weightOf({ state, answer }, soFar, wantsToEnd));
    const drawn = draw(seed, 2 ** 30);
    let left = (drawn.value / 2 ** 30) * weights.reduce((sum, weight) => sum + weight, 0);
    const index = weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
    return { answer: answers.at(index), seed: drawn.seed };
  }

  /** The shortest known way to each context, shortest first. */
  routes() {
    const routes = new Map<string, { inputs: string[]; state: DialogueState }>();
    if (this.start) routes.set(this.start.context, { inputs: [], state: this.start });
    for (const { inputs, state } of routes.values()) {
      for (const [answer, { next }] of this.edges.get(state.context) ?? []) {
        if (next && !routes.has(next.context)) routes.set(next.context, { inputs: [...inputs, answer], state: next });
      }
    }
    return [...routes.values()];
  }

  /** Undefined if that answer has not been tried there. */
  shapeAfter(state: DialogueState, answer: string): string | undefined {
    const edge = this.edges.get(state.context)?.get(answer);
    return edge && shapeOf(edge.next);
  }

  private weightOf({ state, answer }: Move, soFar: readonly Move[], wantsToEnd: boolean): number {
    const edge = this.edges.get(state.context)?.get(answer);
    const { given, led, ended } = this.tallyOf(state, answer);
    const ends = edge ? !edge.next : given > 0 && ended === given;
    if (ends && wantsToEnd) return 1e6;
    if (ends) return given < 2 ? 100 : 0.5;

    const repeats = soFar.filter((move) => move.answer === answer && move.state.context === state.context).length;
    const visits = (edge?.visits ?? 0) + repeats;
    const novelty = given === 0 ? 2000 : 200 / (1 + visits) ** 2;
    // An answer that is refused shows little the second time, and gets the dialogue no further.
    const isRefused = edge ? edge.next?.question === state.question : given > 0 && led === 0;
    if (!isRefused) return novelty + 20;
    return novelty / 2 + (wantsToEnd ? 0.1 : 2);
  }

  private tallyOf({ question }: DialogueState, answer: string) {
    return this.tallies.get(`${question}\0${answer}`) ?? { given: 0, led: 0, ended: 0 };
  }
}
