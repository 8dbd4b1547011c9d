// Nim on a board: a key × a state → the next state. Pure.
import { COMPUTERS, type Computer, computerMove, winningMove } from '../computer.ts';
import { deal, type GameOptions } from '../game.ts';
import type { Side } from '../messages.ts';
import { afterMove, canTakeFrom, isOver, type Move, nextPile, type Piles } from '../rules.ts';

export interface Board {
  options: GameOptions;
  computer: Computer;
  dealt: Piles;
  played: Played[];
  /** The move that Enter would make. */
  choice: Move;
  showsHint: boolean;
  /** What the next key answers, in place of making a move. */
  overlay?: 'help' | 'leave?' | undefined;
  hasLeft?: boolean;
  /** Of the games before this one. */
  score: Record<Side, number>;
  seed: number;
}

export interface Played {
  side: Side;
  before: Piles;
  move: Move;
}

export function newBoard(options: GameOptions): Board {
  const { computer, seed } = options;
  const blank = { dealt: [], played: [], choice: { pile: 0, count: 1 }, showsHint: false };
  return newGame({ ...blank, options, computer, score: { Player: 0, Computer: 0 }, seed });
}

/** A key that means nothing now changes nothing. */
export function press(board: Board, key: string): Board {
  const { played, choice } = board;
  if (key === 'q' || key === 'Ctrl-D' || (board.overlay === 'leave?' && key === 'y'))
    return { ...board, hasLeft: true };
  if (board.overlay) return { ...board, overlay: undefined };
  // Esc is pressed by habit, to back out of anything.
  if (key === 'Esc') return { ...board, overlay: 'leave?' };
  if (key === '?') return { ...board, overlay: 'help' };
  const ownLastMove = played.findLastIndex(({ side }) => side === 'Player');
  if (key === 'u') return backTo(board, ownLastMove);
  if (key === 'o') return { ...board, computer: COMPUTERS[COMPUTERS.indexOf(board.computer) + 1] ?? COMPUTERS[0] };
  if (winnerOf(board)) {
    if (key === 'r' && winnerOf(board) === 'Computer') return backTo(board, losingMove(board));
    // Not Enter, one too many of which would hide the reason for a loss.
    return key === 'n' ? newGame(board) : board;
  }
  switch (key) {
    case 'Up':
    case 'Down':
      return choose(board, { ...choice, pile: nextPile(pilesOf(board), choice.pile, key === 'Up' ? -1 : 1) });
    // Stones are taken from the right, so the choice grows to the left.
    case 'Left':
    case 'Right':
      return choose(board, { ...choice, count: choice.count + (key === 'Left' ? 1 : -1) });
    case 'Enter':
    case 'Space':
      return reply(play(board, 'Player', choice));
    case 'h':
      return { ...choose(board, winningMove(pilesOf(board), board.options.maxTake) ?? choice), showsHint: true };
    case 'c':
      return played.length === 0 ? reply(board) : board;
    default:
      return /^[1-9]$/.test(key) ? choose(board, { ...choice, count: Number(key) }) : board;
  }
}

export function pilesOf({ dealt, played }: Board): Piles {
  const last = played.at(-1);
  return last ? afterMove(last.before, last.move) : dealt;
}

export function winnerOf(board: Board): Side | undefined {
  return isOver(pilesOf(board)) ? board.played.at(-1)?.side : undefined;
}

export function scoreOf(board: Board): Record<Side, number> {
  const winner = winnerOf(board);
  return winner ? { ...board.score, [winner]: board.score[winner] + 1 } : board.score;
}

/** In a game that the player lost: the index of their last move from a position that they could have won, or -1. */
export function losingMove({ played, options }: Board): number {
  return played.findLastIndex(({ side, before }) => side === 'Player' && winningMove(before, options.maxTake));
}

function newGame(board: Board): Board {
  const { piles, seed } = deal(board.options, board.seed);
  return { ...board, dealt: piles, played: [], choice: { pile: 0, count: 1 }, score: scoreOf(board), seed };
}

function choose(board: Board, { pile, count }: Move): Board {
  const piles = pilesOf(board);
  const chosen = canTakeFrom(piles, pile) ? pile : nextPile(piles, pile, 1);
  const most = Math.min(piles[chosen] ?? 1, board.options.maxTake);
  return { ...board, choice: { pile: chosen, count: Math.max(1, Math.min(count, most)) } };
}

function play(board: Board, side: Side, move: Move): Board {
  const played = [...board.played, { side, before: pilesOf(board), move }];
  return choose({ ...board, played, showsHint: false }, { pile: board.choice.pile, count: 1 });
}

function reply(board: Board): Board {
  if (winnerOf(board)) return board;
  const humanPile = board.played.at(-1)?.move.pile ?? 0;
  const turn = { piles: pilesOf(board), maxTake: board.options.maxTake, humanPile, seed: board.seed };
  const { move, seed } = computerMove(board.computer, turn);
  return play({ ...board, seed }, 'Computer', move);
}

/** To just before a move, which is then the choice. With no such move, to the start. */
function backTo(board: Board, index: number): Board {
  const played = board.played.slice(0, Math.max(0, index));
  return choose({ ...board, played, showsHint: false }, board.played[index]?.move ?? board.choice);
}
