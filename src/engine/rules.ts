/** Stones left in each pile. */
export type Piles = readonly number[];

export interface Move {
  /** Counted from 0; players see it counted from 1. */
  pile: number;
  count: number;
}

export function legalMoves(piles: Piles, maxTake: number): Move[] {
  return piles.flatMap((stones, pile) =>
    Array.from({ length: Math.min(stones, maxTake) }, (_, index) => ({ pile, count: index + 1 })),
  );
}

export function canTakeFrom(piles: Piles, pile: number): boolean {
  return (piles[pile] ?? 0) > 0;
}

/** The nearest other pile that has stones, going round. With none, `from` itself. */
export function nextPile(piles: Piles, from: number, step: 1 | -1): number {
  const order = piles.map((_, index) => (from + step * (index + 1) + piles.length) % piles.length);
  return order.find((pile) => canTakeFrom(piles, pile)) ?? from;
}

export function isLegal(piles: Piles, { pile, count }: Move, maxTake: number): boolean {
  return count >= 1 && count <= Math.min(piles[pile] ?? 0, maxTake);
}

export function afterMove(piles: Piles, move: Move): Piles {
  return piles.map((stones, pile) => (pile === move.pile ? stones - move.count : stones));
}

export function isOver(piles: Piles): boolean {
  return piles.every((stones) => stones === 0);
}
