import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hint, whyLost } from '../../src/engine/board/advice.ts';
import { drawBoard } from '../../src/engine/board/draw.ts';
import { newBoard, pilesOf, press, scoreOf, winnerOf } from '../../src/engine/board/state.ts';
import { ASSIGNMENT } from '../../src/engine/game.ts';

const after = (options, keys) => keys.reduce(press, newBoard({ ...ASSIGNMENT, ...options }));
const games = fc.record({
  piles: fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1, maxLength: 20 }),
  maxTake: fc.integer({ min: 1, max: 50 }),
  computer: fc.constantFrom('simple', 'random', 'optimal'),
});
const keys = fc.array(fc.constantFrom(...'Up Down Left Right Enter Enter Enter h u o c r n 2 9 x Esc ?'.split(' ')));

test('whoever follows the hints beats the optimal opponent', () => {
  fc.assert(
    fc.property(games, (options) => {
      let board = after({ ...options, computer: 'optimal' }, []);
      if (hint(board).includes('Press c')) board = press(board, 'c');
      while (!winnerOf(board)) board = press(press(board, 'h'), 'Enter');
      expect(winnerOf(board)).toBe('Player');
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('any keys leave a legal choice, on a screen that fits the window', () => {
  const sizes = fc.record({ columns: fc.integer({ min: 24, max: 120 }), rows: fc.integer({ min: 1, max: 40 }) });
  fc.assert(
    fc.property(games, keys, sizes, (options, pressed, size) => {
      const board = after(options, pressed);
      const rows = drawBoard(board, size, (_, text) => text);
      expect(rows.length).toBeLessThanOrEqual(size.rows);
      expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(size.columns);
      if (winnerOf(board) || board.overlay === 'help') return;
      expect(board.choice.count).toBeLessThanOrEqual(Math.min(options.maxTake, pilesOf(board)[board.choice.pile]));
      expect(rows.filter((row) => row.startsWith('>'))).toHaveLength(1);
    }),
    { seed: 1 },
  );
});

test('a loss names the last move that gave a win away, and r goes back to it', () => {
  const lost = after({ piles: [9], computer: 'optimal' }, ['Enter', 'Enter', 'Enter']);
  expect(winnerOf(lost)).toBe('Computer');
  expect(whyLost(lost)).toEqual([
    'Your move 2 lost it: with a pile of 7, you took 1 stone from pile 1.',
    'Taking 3 stones from pile 1 wins. That leaves a pile of 4: whole groups of 4, and whoever moves second can finish each group.',
  ]);
  expect(pilesOf(press(lost, 'r'))).toEqual([7]);
});

test('no move is blamed for a game that could not be won', () => {
  const lost = after({ piles: [1, 2, 3], computer: 'optimal' }, ['Enter', 'Enter', 'Enter']);
  expect(whyLost(lost)[0]).toBe('No move of yours lost it: you never had a winning one.');
  expect(whyLost(lost)[1]).toContain('split into 1s, 2s, 4s and so on (1, 2, 2+1)');
});

test('undo takes back both moves, and the point for a game', () => {
  expect(pilesOf(after({}, ['Enter', 'Down', 'Enter', 'u']))).toEqual([4, 4]);
  expect(scoreOf(after({ piles: [1] }, ['Enter', 'n', 'Enter']))).toEqual({ Player: 2, Computer: 0 });
  expect(scoreOf(after({ piles: [1] }, ['Enter', 'n', 'Enter', 'u']))).toEqual({ Player: 1, Computer: 0 });
});
