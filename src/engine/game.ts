import type { Machine, Step } from '../base/machine.ts';
import { draw } from '../base/random.ts';
import { type Computer, computerMove } from './computer.ts';
import * as say from './messages.ts';
import { afterMove, canTakeFrom, isLegal, isOver, type Move, type Piles } from './rules.ts';

export interface GameOptions {
  computer: Computer;
  /** `random` deals two piles of three to five stones for each game. */
  piles: Piles | 'random';
  maxTake: number;
  seed: number;
}

export const ASSIGNMENT: GameOptions = { computer: 'simple', piles: [5, 5], maxTake: 3, seed: 0 };

export interface GameState {
  asking: 'play' | 'again' | 'pile' | 'count';
  piles: Piles;
  /** The pile that the human chose last. */
  pile: number;
  score: Record<say.Side, number>;
  seed: number;
}

export function nimGame(options: GameOptions = ASSIGNMENT): Machine<GameState> {
  return {
    start() {
      const pileCount = options.piles === 'random' ? 2 : options.piles.length;
      const score = { Player: 0, Computer: 0 };
      const state: GameState = { asking: 'play', piles: [], pile: 0, score, seed: options.seed };
      return ask(say.greeting(pileCount, options.maxTake), state);
    },
    answer(state, line) {
      const number = /^\s*[+-]?\d+\s*$/.test(line) ? Number(line) : Number.NaN;
      if (state.asking === 'pile') return choosePile(state, number - 1);
      if (state.asking === 'count') return playRound(state, { pile: state.pile, count: number }, options);
      if (number === 0) return { output: say.GOODBYE, state: undefined };
      return number === 1 ? startGame(state, options) : ask(say.BAD_ANSWER, state);
    },
  };
}

export function deal({ piles }: GameOptions, seed: number): { piles: Piles; seed: number } {
  const first = draw(seed, 3);
  const second = draw(first.seed, 3);
  return { piles: piles === 'random' ? [3 + first.value, 3 + second.value] : piles, seed: second.seed };
}

function ask(output: string, state: GameState): Step<GameState> {
  const prompts = {
    play: say.ASK_PLAY,
    again: say.ASK_AGAIN,
    pile: say.askPile(state.piles.length),
    count: say.ASK_COUNT,
  };
  return { output: output + prompts[state.asking], state };
}

function startGame(state: GameState, options: GameOptions): Step<GameState> {
  const { piles, seed } = deal(options, state.seed);
  return ask(say.started(piles), { ...state, asking: 'pile', piles, seed });
}

function choosePile(state: GameState, pile: number): Step<GameState> {
  if (!canTakeFrom(state.piles, pile)) return ask(say.badPile(state.piles.length), state);
  return ask('', { ...state, asking: 'count', pile });
}

function playRound(state: GameState, move: Move, { computer, maxTake }: GameOptions): Step<GameState> {
  if (!isLegal(state.piles, move, maxTake)) return ask(say.BAD_COUNT, state);
  const afterHuman = afterMove(state.piles, move);
  const humanSaid = say.moved('Player', move, afterHuman);
  if (isOver(afterHuman)) return endGame(humanSaid, 'Player', { ...state, piles: afterHuman });

  const reply = computerMove(computer, { piles: afterHuman, maxTake, humanPile: move.pile, seed: state.seed });
  const next: GameState = { ...state, asking: 'pile', piles: afterMove(afterHuman, reply.move), seed: reply.seed };
  const bothSaid = humanSaid + say.moved('Computer', reply.move, next.piles);
  return isOver(next.piles) ? endGame(bothSaid, 'Computer', next) : ask(bothSaid, next);
}

function endGame(output: string, winner: say.Side, state: GameState): Step<GameState> {
  const score = { ...state.score, [winner]: state.score[winner] + 1 };
  return ask(output + say.won(winner, score), { ...state, asking: 'again', score });
}
