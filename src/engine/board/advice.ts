// Hints, and the reason for a loss, in words for somebody who has not met the theory.
import { listOf, plural } from '../../base/text/words.ts';
import { winningMove } from '../computer.ts';
import { afterMove, isOver, type Move, type Piles } from '../rules.ts';
import { type Board, losingMove, pilesOf } from './state.ts';

export function hint(board: Board): string {
  const { maxTake } = board.options;
  const piles = pilesOf(board);
  const move = winningMove(piles, maxTake);
  if (move) return `Hint: take ${moveInWords(move)}. That leaves ${balanced(afterMove(piles, move), maxTake)}.`;
  const advice =
    board.played.length === 0 ? 'Press c to let the computer start.' : 'Play on and hope for a slip, or undo.';
  return `Hint: no move wins against perfect play. You face ${balanced(piles, maxTake)}. ${advice}`;
}

export function whyLost(board: Board): string[] {
  const { played, dealt, options } = board;
  const index = losingMove(board);
  const slip = played[index];
  const better = slip && winningMove(slip.before, options.maxTake);
  if (!slip || !better) {
    const opening = played[0]?.side === 'Player' ? `You began with ${balanced(dealt, options.maxTake)}.` : '';
    const advice = opening ? 'let the computer start' : 'start yourself';
    return ['No move of yours lost it: you never had a winning one.', `${opening} Next time, ${advice}.`.trim()];
  }
  const number = played.slice(0, index + 1).filter(({ side }) => side === 'Player').length;
  return [
    `Your move ${number} lost it: with ${sizes(slip.before)}, you took ${moveInWords(slip.move)}.`,
    `Taking ${moveInWords(better)} wins. That leaves ${balanced(afterMove(slip.before, better), options.maxTake)}.`,
  ];
}

export function moveInWords({ pile, count }: Move): string {
  return `${plural(count, 'stone')} from pile ${pile + 1}`;
}

/** A position in which whoever moves next loses, and why. */
function balanced(piles: Piles, maxTake: number): string {
  const group = maxTake + 1;
  const rests = piles.map((stones) => stones % group).filter((rest) => rest > 0);
  if (isOver(piles)) return 'no stone, and the last one wins';
  if (rests.length === 0) {
    return `${sizes(piles)}: whole groups of ${group}, and whoever moves second can finish each group`;
  }
  const isPaired = rests.every((rest) => rests.filter((other) => other === rest).length % 2 === 0);
  const how = isPaired
    ? 'pair off'
    : `pair off when split into 1s, 2s, 4s and so on (${rests.map(inPowers).join(', ')})`;
  const what = piles.some((stones) => stones >= group) ? `beyond whole groups of ${group}, the stones` : 'the stones';
  return `${sizes(piles)}: ${what} ${how}, so whoever moves second always has an answer`;
}

function inPowers(count: number): string {
  return [512, 256, 128, 64, 32, 16, 8, 4, 2, 1].filter((power) => count & power).join('+');
}

function sizes(piles: Piles): string {
  return `${piles.length === 1 ? 'a pile' : 'piles'} of ${listOf(piles.map(String), 'and')}`;
}
