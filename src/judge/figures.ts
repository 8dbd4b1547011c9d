// What a figure shows is for a person to mark. That there is one, with something in it, is judged here.

import { plural } from '../base/text/words.ts';
import type { Outcome, ShownFile } from '../results/types.ts';
import type { Case } from '../spec/types.ts';
import { chargedToLast } from './parts.ts';

export function withFigures(outcome: Outcome, testCase: Case): Outcome {
  const { figures = 0 } = testCase;
  const { verdict, shown = [], parts } = outcome;
  const drawn = figuresAmong(shown, testCase);
  if (drawn >= figures || (verdict !== 'passed' && verdict !== 'wrong-layout')) return outcome;
  const empty = shown.find(({ figure }) => figure === 'empty');
  const cause = empty ? ` There is nothing in ${empty.name}.` : '';
  const message = `The program should show or save ${plural(figures, 'figure')}, but has ${drawn || 'none'}.${cause}`;
  const charged = parts && chargedToLast(parts, message, empty ? 'empty' : '');
  return { ...outcome, verdict: 'wrong-output', message, mismatch: undefined, ...(charged && { parts: charged }) };
}

/** A figure that is both saved and shown counts once. */
export function figuresAmong(shown: readonly ShownFile[], { show = [] }: Case): number {
  const drawn = shown.filter(({ figure }) => figure === 'drawn');
  const saved = drawn.filter(({ name }) => show.includes(name)).length;
  return Math.max(saved, drawn.length - saved);
}
