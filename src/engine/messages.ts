// All that the game says. With two piles and a limit of three, this is the assignment's wording to the byte.
import { listOf } from '../base/text/words.ts';
import type { Move, Piles } from './rules.ts';

export type Side = 'Player' | 'Computer';

export const ASK_PLAY = 'Would you like to play? (0=no, 1=yes) ';
export const ASK_AGAIN = 'Would you like to play again? (0=no, 1=yes) ';
export const ASK_COUNT = 'Choose stones to remove from pile: ';
export const BAD_ANSWER = 'Please answer 0 or 1.\n';
export const BAD_COUNT = 'Invalid number of stones. Please try again.\n';
export const GOODBYE = 'Thanks for playing! See you again soon!\n';

export function greeting(pileCount: number, maxTake: number): string {
  const piles = `${inWords(pileCount)} ${pileCount === 1 ? 'pile' : 'piles'}`;
  const [takeStart, takeEnd] = takeRule(maxTake);
  return `Welcome to the game of Nim! I'm probably going to win...
Nim is a simple two-player game based on removing stones.
The game begins with ${piles} of stones, numbered ${pileNumbers(pileCount, 'and')}.
Players alternate turns. Each turn, a player chooses to remove ${takeStart}
${takeEnd} from some single pile. The player who removes the
last stone wins the game.
`;
}

export function askPile(pileCount: number): string {
  return `Choose a pile (${pileNumbers(pileCount, 'or')}): `;
}

export function badPile(pileCount: number): string {
  return `Pile must be ${pileNumbers(pileCount, 'or')} and non-empty. Please try again.\n`;
}

export function started(piles: Piles): string {
  return `Start --> ${board(piles)}`;
}

export function moved(side: Side, move: Move, piles: Piles): string {
  return `${side} -> Remove ${move.count} stones from pile ${move.pile + 1}\n${board(piles)}`;
}

export function won(side: Side, score: Record<Side, number>): string {
  return `${side} wins!\nScore -> human: ${score.Player} ; computer: ${score.Computer}\n`;
}

function board(piles: Piles): string {
  return `${piles.map((stones, pile) => `Pile ${pile + 1}: ${stones}`).join(' ')}\n`;
}

/** The rule on how many to take, split where the assignment breaks its line. */
function takeRule(maxTake: number): [string, string] {
  if (maxTake === 1) return ['one', 'stone'];
  if (maxTake === 2) return ['one', 'or two stones'];
  return maxTake === 3 ? ['one,', 'two, or three stones'] : ['one', `to ${inWords(maxTake)} stones`];
}

function pileNumbers(pileCount: number, conjunction: 'and' | 'or'): string {
  const numbers = Array.from({ length: pileCount }, (_, pile) => String(pile + 1));
  return listOf(numbers, conjunction);
}

function inWords(count: number): string {
  return ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'][count - 1] ?? String(count);
}
