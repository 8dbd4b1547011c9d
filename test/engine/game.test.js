import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { COMPUTERS, computerMove } from '../../src/engine/computer.ts';
import { ASSIGNMENT, nimGame } from '../../src/engine/game.ts';
import { afterMove, isLegal, isOver, legalMoves } from '../../src/engine/rules.ts';
import { replayMachine } from '../../src/run/replay-machine.ts';
import { typistOf } from '../../src/run/types.ts';
import { ROOT, read } from '../support/nim.js';

async function play(inputs, options) {
  const typist = typistOf(Array.isArray(inputs) ? inputs : inputs.split(' '));
  return (await replayMachine(nimGame({ ...ASSIGNMENT, ...options }), { io: 'terminal', typist, end: 'exit' }))
    .transcript;
}

test.each([
  [1, '0'],
  [2, '1 1 3 2 3 1 1 0'],
  [3, '1 3 1 3 1 2 2 2 0'],
  [4, '1 1 1 1 1 1 1 1 1 1 1 1 1 3 1 2 1 2 3 0'],
])('plays reference transcript %i byte for byte', async (number, inputs) => {
  expect(await play(inputs)).toBe(read(ROOT, `transcripts/test-${number}.txt`));
});

test.each(['0', '-1', '4', 'x', '', '1.0', '1e0'])('the count %j repeats the count question only', async (count) => {
  expect(await play(['1', '1', count])).toMatch(
    /: 1\nChoose stones.*\nInvalid number of stones. Please try again.\nChoose stones to remove from pile: $/,
  );
});

test('refuses three stones from a pile of two', async () => {
  expect(await play('1 1 3 1 3')).toMatch(/pile: 3\nInvalid number of stones/);
});

test('asks again after a non-number at the play and pile questions', async () => {
  const transcript = await play('yes 2 1 one');
  expect(transcript.match(/Please answer 0 or 1/g)).toHaveLength(2);
  expect(transcript).toMatch(/one\nPile must be 1 or 2 and non-empty. Please try again.\nChoose a pile \(1 or 2\): $/);
});

test('the printed rules follow the piles and the take limit', async () => {
  const transcript = await play('1 4', { piles: [3, 4, 5], maxTake: 5 });
  expect(transcript).toContain('three piles of stones, numbered 1, 2 and 3.');
  expect(transcript).toContain('remove one\nto five stones from');
  expect(transcript).toContain(
    'Start --> Pile 1: 3 Pile 2: 4 Pile 3: 5\nChoose a pile (1, 2 or 3): 4\nPile must be 1, 2 or 3 and',
  );
});

test('a seed repeats the random game, whose piles hold three to five stones', async () => {
  const game = (seed) => play('1 1 1', { computer: 'random', piles: 'random', seed });
  const games = await Promise.all(Array.from({ length: 100 }, (_, seed) => game(seed)));
  expect(await game(7)).toBe(games[7]);
  const starts = new Set(games.map((each) => /Start --> Pile 1: (\d) Pile 2: (\d)/.exec(each).slice(1).join('')));
  expect([...starts].sort()).toEqual(['33', '34', '35', '43', '44', '45', '53', '54', '55']);
});

describe('the computer', () => {
  test('only makes legal moves', () => {
    const piles = fc.array(fc.nat(9), { minLength: 1, maxLength: 4 }).filter((each) => !isOver(each));
    fc.assert(
      fc.property(
        fc.constantFrom(...COMPUTERS),
        piles,
        fc.integer({ min: 1, max: 6 }),
        fc.nat(),
        (computer, piles, maxTake, seed) =>
          isLegal(
            piles,
            computerMove(computer, { piles, maxTake, humanPile: seed % piles.length, seed }).move,
            maxTake,
          ),
      ),
      { seed: 1 },
    );
  });

  test.each([1, 2, 3, 4, 7])('when optimal wins wherever brute force can, taking up to %i', (maxTake) => {
    const known = new Map();
    const moverWins = (piles) => {
      if (!known.has(`${piles}`)) {
        known.set(
          `${piles}`,
          legalMoves(piles, maxTake).some((move) => !moverWins(afterMove(piles, move))),
        );
      }
      return known.get(`${piles}`);
    };
    const positions = Array.from({ length: 512 }, (_, n) => [n & 7, (n >> 3) & 7, n >> 6]).filter(moverWins);
    expect(positions.length).toBeGreaterThan(200);
    const missed = positions.filter((piles) =>
      moverWins(afterMove(piles, computerMove('optimal', { piles, maxTake, humanPile: 0, seed: 0 }).move)),
    );
    expect(missed).toEqual([]);
  });
});
