import { draw } from '../base/random.ts';
import { afterMove, legalMoves, type Move, nextPile, type Piles } from './rules.ts';

export const COMPUTERS = ['simple', 'random', 'optimal'] as const;
export type Computer = (typeof COMPUTERS)[number];

export interface Turn {
  /** At least one stone is left. */
  piles: Piles;
  maxTake: number;
  humanPile: number;
  seed: number;
}

export function computerMove(computer: Computer, turn: Turn): { move: Move; seed: number } {
  const moves = legalMoves(turn.piles, turn.maxTake);
  if (computer === 'random') {
    const { value, seed } = draw(turn.seed, moves.length);
    return { move: moves[value] ?? simpleMove(turn), seed };
  }
  const winning = computer === 'optimal' ? winningMove(turn.piles, turn.maxTake) : undefined;
  return { move: winning ?? simpleMove(turn), seed: turn.seed };
}

/** Undefined if every move loses against perfect play. */
export function winningMove(piles: Piles, maxTake: number): Move | undefined {
  return legalMoves(piles, maxTake).find((move) => isLost(afterMove(piles, move), maxTake));
}

/** One stone from the first pile after the human's that has any, going round. */
function simpleMove({ piles, humanPile }: Turn): Move {
  return { pile: nextPile(piles, humanPile, 1), count: 1 };
}

/** By Sprague–Grundy, a pile is worth its size modulo maxTake + 1, and the mover loses when those values cancel. */
function isLost(piles: Piles, maxTake: number): boolean {
  return piles.reduce((sum, stones) => sum ^ (stones % (maxTake + 1)), 0) === 0;
}
