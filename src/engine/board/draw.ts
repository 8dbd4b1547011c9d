// A board → the rows of a screen. Colour only repeats what the signs say.
import type { TerminalSize } from '../../base/terminal/size.ts';
import type { Computer } from '../computer.ts';
import { hint, moveInWords, whyLost } from './advice.ts';
import { type Board, losingMove, pilesOf, scoreOf, winnerOf } from './state.ts';

type Paint = (style: 'bold' | 'dim' | 'green' | 'red' | 'yellow' | 'cyan', text: string) => string;

const OPPONENTS: Record<Computer, string> = {
  simple: 'takes one stone at a time',
  random: 'plays any legal move',
  optimal: 'never misses a win',
};

const HELP = [
  '↑ ↓      choose a pile',
  '← →      take more stones, or fewer',
  '1-9      take that many',
  'Enter    make the move; so does Space',
  'h        a hint, with its reason',
  'u        undo your last move',
  'o        change the opponent',
  'c        let the computer start',
  'n        after a game, start a new one',
  'r        after a loss, go back to the move that lost it',
  'q        quit; Esc asks first',
];

export function drawBoard(board: Board, { columns, rows }: TerminalSize, paint: Paint): string[] {
  const text = (words: string, style?: Parameters<Paint>[0]) =>
    wrap(words, columns).map((line) => (style ? paint(style, line) : line));
  const { Player, Computer } = scoreOf(board);
  const { maxTake } = board.options;
  const head = [
    ...text(`Nim: you ${Player}, computer ${Computer}`, 'bold'),
    ...text(
      `Take ${maxTake === 1 ? '1 stone' : `1 to ${maxTake} stones`} from one pile. Whoever takes the last stone wins.`,
    ),
    ...text(`Opponent: ${board.computer}, which ${OPPONENTS[board.computer]}.`),
    '',
  ];
  if (board.overlay === 'help') {
    const keys = HELP.flatMap((line) => text(line));
    const close = text('Any key but q goes back.', 'dim');
    const all = [...head, ...keys, '', ...close];
    return all.length <= rows ? all : [...keys, ...close].slice(0, rows);
  }
  const question = text('Leave the game? y leaves, and any other key stays.', 'yellow');
  const foot = [
    '',
    ...news(board).flatMap(([words, style]) => text(words, style)),
    '',
    ...(board.overlay ? question : keysOf(board).flatMap((keys) => text(keys, 'dim'))),
  ];
  // In a small window the piles come first, and then what is said below them.
  const room = Math.max(1, rows - head.length - foot.length);
  const all = [...head, ...pileRows(board, columns, room, paint), ...foot];
  return all.slice(Math.min(head.length, Math.max(0, all.length - rows))).slice(0, rows);
}

function pileRows(board: Board, columns: number, room: number, paint: Paint): string[] {
  const piles = pilesOf(board);
  const choice = winnerOf(board) ? undefined : board.choice;
  const digits = { pile: String(piles.length).length, stones: String(Math.max(...board.dealt)).length };
  const drawn = piles.map((stones, pile) => {
    const taken = choice?.pile === pile ? choice.count : 0;
    const number = String(pile + 1).padStart(digits.pile);
    const label = `${taken > 0 ? '>' : ' '} Pile ${number}  ${String(stones).padStart(digits.stones)} `;
    const fitting = Math.max(1, Math.floor((columns - label.length) / 2));
    const shown = stones > fitting ? fitting - 1 : stones;
    const kept = (stones > shown ? ' …' : '') + ' ●'.repeat(Math.max(0, shown - taken));
    return (
      (taken > 0 ? paint('bold', label) : label) +
      paint('cyan', kept) +
      paint('yellow', ' ○'.repeat(Math.min(taken, shown)))
    );
  });
  if (drawn.length <= room) return drawn;
  const count = Math.max(1, room - 1);
  const first = Math.max(0, Math.min(board.choice.pile - (count >> 1), drawn.length - count));
  const note = paint('dim', `  (piles ${first + 1} to ${first + count} of ${drawn.length})`);
  return [...drawn.slice(first, first + count), note].slice(0, room);
}

function news(board: Board): [string, Parameters<Paint>[0]?][] {
  const moves = board.played
    .slice(winnerOf(board) === 'Player' ? -1 : -2)
    .map(({ side, move }) => `${side === 'Player' ? 'You' : 'The computer'} took ${moveInWords(move)}.`);
  const past: [string][] = moves.length > 0 ? [[moves.join(' ')]] : [];
  if (winnerOf(board) === 'Player') return [...past, ['You win!', 'green']];
  if (winnerOf(board)) {
    return [...past, ['The computer wins.', 'red'], ...whyLost(board).map((line): [string] => [line])];
  }
  const turn: [string, 'bold'] = [`Your move: take ${moveInWords(board.choice)}.`, 'bold'];
  return board.showsHint ? [...past, turn, [hint(board), 'green']] : [...past, turn];
}

function keysOf(board: Board): string[] {
  const winner = winnerOf(board);
  if (winner) {
    const retry = losingMove(board) < 0 ? 'r replay this game   ' : 'r retry from that move   ';
    return [`n new game   ${winner === 'Computer' ? retry : ''}u undo   o opponent   ? help   q quit`];
  }
  const most = Math.min(board.options.maxTake, 9);
  const second = board.played.length === 0 ? 'c computer starts' : 'u undo';
  return [
    `↑ ↓ pile   ← more   → fewer   ${most > 1 ? `1-${most} how many   ` : ''}Enter take`,
    `h hint   ${second}   o opponent   ? help   q quit`,
  ];
}

function wrap(words: string, columns: number): string[] {
  const width = Math.max(1, Math.min(columns, 80));
  return words.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, 'g'))?.map((line) => line.trimEnd()) ?? [];
}
