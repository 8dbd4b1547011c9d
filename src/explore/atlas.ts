// What has been seen of the reference: which answer led from which context to which. It steers the search toward
// what has not been tried, and gives shrinking its short cuts.
import { draw } from '../base/random.ts';
import { type Move, type Situation, shapeOf } from './situation.ts';

/** A run of the reference: the moves made, and where the last one led, if it did not end the program. */
export interface Trail {
  moves: Move[];
  last: Situation | undefined;
  /** What it printed at its end. */
  farewell?: string;
}

interface Edge {
  next: Situation | undefined;
  visits: number;
}

export interface Route {
  inputs: string[];
  situation: Situation;
}

export class Atlas {
  private readonly edges = new Map<string, Map<string, Edge>>();
  /** By question and answer: how often it was given, and how often the program then went on to another question. */
  private readonly record = new Map<string, { given: number; led: number; ended: number }>();
  private start: Situation | undefined;

  add({ moves, last }: Trail): void {
    this.start ??= moves[0]?.situation;
    for (const [index, { situation, answer }] of moves.entries()) {
      const next = moves[index + 1]?.situation ?? last;
      const from = this.edges.get(situation.context) ?? new Map<string, Edge>();
      this.edges.set(situation.context, from.set(answer, { next, visits: (from.get(answer)?.visits ?? 0) + 1 }));
      const { given, led, ended } = this.recordOf(situation, answer);
      this.record.set(`${situation.question}\0${answer}`, {
        given: given + 1,
        led: led + Number(!!next && next.question !== situation.question),
        ended: ended + Number(!next),
      });
    }
  }

  /** Picks at random, favouring what is new. `sofar` is this run's own moves, which the atlas does not have yet. */
  choose(
    situation: Situation,
    answers: readonly string[],
    sofar: readonly Move[],
    wantsToEnd: boolean,
    seed: number,
  ): { answer: string | undefined; seed: number } {
    const weights = answers.map((answer) => {
      const edge = this.edges.get(situation.context)?.get(answer);
      const visits =
        (edge?.visits ?? 0) +
        sofar.filter((move) => move.answer === answer && move.situation.context === situation.context).length;
      const { given, led, ended } = this.recordOf(situation, answer);
      const ends = edge ? !edge.next : given > 0 && ended === given;
      if (ends) return wantsToEnd ? 1e6 : given < 2 ? 100 : 0.5;
      // An answer that is refused shows little the second time, and gets the dialogue no further.
      const refused = edge ? edge.next?.question === situation.question : given > 0 && led === 0;
      const novelty = given === 0 ? 2000 : 200 / (1 + visits) ** 2;
      return refused ? novelty / 2 + (wantsToEnd ? 0.1 : 2) : novelty + 20;
    });
    const drawn = draw(seed, 2 ** 30);
    let left = (drawn.value / 2 ** 30) * weights.reduce((sum, weight) => sum + weight, 0);
    const index = weights.findIndex((weight) => {
      left -= weight;
      return left < 0;
    });
    return { answer: answers.at(index), seed: drawn.seed };
  }

  /** The shortest known way to each context, shortest first. */
  routes(): Route[] {
    const routes = new Map<string, Route>(
      this.start ? [[this.start.context, { inputs: [], situation: this.start }]] : [],
    );
    for (const { inputs, situation } of routes.values()) {
      for (const [answer, { next }] of this.edges.get(situation.context) ?? []) {
        if (next && !routes.has(next.context))
          routes.set(next.context, { inputs: [...inputs, answer], situation: next });
      }
    }
    return [...routes.values()];
  }

  /** Undefined if that answer has not been tried there. */
  shapeAfter(situation: Situation, answer: string): string | undefined {
    const edge = this.edges.get(situation.context)?.get(answer);
    return edge && shapeOf(edge.next);
  }

  private recordOf({ question }: Situation, answer: string) {
    return this.record.get(`${question}\0${answer}`) ?? { given: 0, led: 0, ended: 0 };
  }
}
