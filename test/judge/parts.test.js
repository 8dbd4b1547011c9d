import { expect, test } from 'vitest';
import { scored } from '../support/scored.js';

const RIGHT = 'Hello\nn? «1»\nTotal: 3\nn? «3»\nTotal: 5\nn? «0»\nBye\n';
const SUMS = { input: [1, 3, 0], expect: RIGHT.replace(/[«»]/g, '') };

test.each([
  ['nothing wrong', RIGHT, {}, 12],
  ['a wrong line', RIGHT.replace('Total: 3', 'Total: 2'), {}, 9],
  ['a missing line', RIGHT.replace('Hello\n', ''), {}, 9],
  ['three lines too many', RIGHT.replace('Total: 5', 'a\nb\nc\nTotal: 5'), {}, 9],
  ['a crash at the end', RIGHT, { ending: { kind: 'exited', status: 1 } }, 9],
  ['an end after the first input', 'Hello\nn? «1»\n', {}, 3],
  ['no output', '', {}, 0],
])('%s costs its own stretch', (_, shown, run, score) => {
  expect(scored(SUMS, shown, run).score).toBe(score);
});

test('whole is the default, and extra credit is outside the maximum', () => {
  expect(scored({ ...SUMS, credit: undefined }, RIGHT.replace('Bye', 'Ciao'))).toMatchObject({
    score: 0,
    maxScore: 12,
  });
  expect(scored({ ...SUMS, 'extra-credit': true }, RIGHT.replace('Bye', 'Ciao'))).toMatchObject({
    score: 9,
    maxScore: 0,
  });
});

test('a stretch that {{lines}} covers is no part', () => {
  const keys = { input: [1, 3, 0], expect: 'Hello\nn? 1\n{{lines}}\nBye\n' };
  expect(scored(keys, RIGHT.replace('Bye', 'Ciao')).parts.map(({ passed }) => passed)).toEqual([true, false]);
});

test.each([
  ['no prompts', { expect: '1\n2\n3' }, '«1»\n«2»\n'],
  ['prompts that are ignored', { expect: 'a? 1\nb? 2\n3', compare: { prompts: 'ignore' } }, 'x «1»\ny «2»\n'],
  [
    'ignored prompts on lines of their own',
    { expect: 'a:\n1\nb:\n2\n3', compare: { prompts: 'ignore' } },
    '«1»\n«2»\n',
  ],
])('only to read the input earns nothing, with %s', (_, keys, shown) => {
  expect(scored({ input: [1, 2], ...keys }, shown).score).toBe(0);
  expect(scored({ input: [1, 2], ...keys }, `${shown}3\n`).score).toBe(12);
});

test.each([
  ['1 2 3 4', 12],
  ['1 9 3 4', 9],
  ['2 3 4 1', 9],
  ['4 3 2 1', 3],
])('of the values 1 to 4, %s earns %i', (shown, score) => {
  expect(scored({ contains: [1, 2, 3, 4] }, shown).score).toBe(score);
});

test('a value that must be lacking voids the others', () => {
  expect(scored({ contains: [1, 2], lacks: [7] }, '1 2 7').score).toBe(0);
});

test('a last prompt that is ignored costs no part', () => {
  const keys = { contains: [1, 2], lacks: [9], end: 'waiting', compare: { prompts: 'ignore' } };
  const waiting = { ending: { kind: 'waiting' } };
  expect(scored(keys, '1 2\nUp to 9? ', waiting).score).toBe(12);
  expect(scored(keys, '1 3\nUp to 9? ', waiting).score).toBe(6);
});
