import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../support/dialogues.js';

const ANY_ORDER = { lineOrder: 'ignore' };

test('it passes just where some order of the lines does', () => {
  const lines = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 4 });
  const orders = (all) =>
    all.length < 2 ? [all] : all.flatMap((line, at) => orders(all.toSpliced(at, 1)).map((rest) => [line, ...rest]));
  const patterns = lines('a', 'b', 'c', '{{/a|b/}}', '{{/b|c/}}', '{{/a|c/}}', '{{lines}}');
  fc.assert(
    fc.property(patterns, lines('a', 'b', 'c'), (expected, actual) => {
      const source = expected.join('').replaceAll('{{lines}}', '.*').replaceAll('{{/', '(').replaceAll('/}}', ')');
      const passes = orders(actual).some((order) => new RegExp(`^${source}$`).test(order.join('')));
      expect(!check(expected.join('\n'), actual.join('\n'), ANY_ORDER)).toBe(passes);
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('a long output is judged, and not given up on', () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index % 15_000}`);
  const shuffled = lines.toReversed();
  expect(check(lines.join('\n'), shuffled.join('\n'), { ...ANY_ORDER, tolerance: 0 })).toBeUndefined();
  expect(check(lines.join('\n'), shuffled.slice(1).join('\n'), ANY_ORDER).diagnosis).toContain(
    '"line 4999" is missing',
  );
});
