// Which answers to try at which prompt: those of the spec's cases, their neighbours, and the boundaries between them.
import { squash } from '../base/text/transcript.ts';
import { type DialogueState, masked, NUMBER } from './dialogue-state.ts';

const MAX_ANSWERS = 64;

export class Answers {
  private readonly restricted: Map<string, string[]>;
  private readonly learnt = new Map<string, Set<string>>();
  private readonly pools = new Map<string, Set<string>>();
  /** Question → whole number → the outputs that followed it. */
  private readonly effects = new Map<string, Map<number, Set<string>>>();

  constructor(restricted: Record<string, string[]>) {
    // A prompt may show a number that changes, so it is also known by its question.
    const keyed = (keyOf: (prompt: string) => string) =>
      Object.entries(restricted).map(([prompt, answers]) => [keyOf(prompt), answers] as const);
    this.restricted = new Map([...keyed(masked), ...keyed(squash)]);
  }

  /** An answer that a case of the spec gives. */
  learn({ question, prompt }: DialogueState, answer: string): void {
    const numbersInPrompt = isNumeric(answer) && !answer.trim().includes(' ') ? (prompt.match(/\d+/g) ?? []) : [];
    add(this.learnt, question, [answer]);
    const pool = [answer, ...numbersInPrompt].flatMap((each) => [each, ...neighbours(each)]);
    add(this.pools, question, pool);
  }

  /** Where two numbers have nothing in common in what follows, a boundary lies between: the halfway point is tried next. */
  observe({ question }: DialogueState, answer: string, output: string): void {
    if (!/^-?\d{1,9}$/.test(answer) || !this.pools.has(question)) return;
    const effects = this.effects.get(question) ?? new Map<number, Set<string>>();
    this.effects.set(question, effects);
    add(effects, Number(answer), [output.replace(NUMBER, (number) => (number === answer ? '#' : number))]);
  }

  bisect(): void {
    for (const [question, effects] of this.effects) {
      const tried = [...effects].sort(([a], [b]) => a - b);
      const halfways = tried.flatMap(([low, lowOutputs], index) => {
        const [high = low, highOutputs] = tried[index + 1] ?? [];
        const isBoundary = high - low > 1 && ![...lowOutputs].some((output) => highOutputs?.has(output));
        return isBoundary ? [String(Math.floor((low + high) / 2))] : [];
      });
      add(this.pools, question, halfways);
    }
  }

  /** A prompt that no case reaches gets the answers that the cases give anywhere. */
  at(state: DialogueState): string[] {
    const everywhere = () => [...new Set([...this.learnt.values()].flatMap((each) => [...each]))];
    const allowed = this.restricted.get(state.prompt) ?? this.restricted.get(state.question);
    return allowed ?? [...(this.pools.get(state.question) ?? everywhere())];
  }

  /** Whether any case showed this prompt. */
  hasMet(prompt: string): boolean {
    return this.learnt.has(masked(prompt));
  }
}

function neighbours(answer: string): string[] {
  const changed = [...answer.matchAll(NUMBER)].slice(0, 4).flatMap(({ 0: written, index }) => {
    const decimals = written.split('.')[1]?.length ?? 0;
    const step = 10 ** -decimals;
    const values = written.length > 15 ? [0] : [Number(written) - step, Number(written) + step, 0, 1, -1];
    return values.map(
      (value) => answer.slice(0, index) + value.toFixed(Math.min(decimals, 15)) + answer.slice(index + written.length),
    );
  });
  const otherCase = answer === answer.toLowerCase() ? answer.toUpperCase() : answer.toLowerCase();
  return isNumeric(answer) ? changed : [...changed, otherCase, ''];
}

function isNumeric(answer: string): boolean {
  return /\d/.test(answer) && /^[\s,]*$/.test(answer.replace(NUMBER, ''));
}

function add<Key>(map: Map<Key, Set<string>>, key: Key, values: string[]): void {
  const set = map.get(key) ?? new Set();
  for (const value of values) if (set.size < MAX_ANSWERS) set.add(value);
  map.set(key, set);
}
