import fc from 'fast-check';
import { expect, test } from 'vitest';
import { smallestCover } from '../../src/explore/cover.ts';

test('the cover is whole, and as small as any', () => {
  fc.assert(
    fc.property(fc.array(fc.uniqueArray(fc.nat(7)), { maxLength: 7 }), (lists) => {
      const size = (indexes) => new Set(indexes.flatMap((index) => lists[index])).size;
      const subsets = Array.from({ length: 2 ** lists.length }, (_, bits) =>
        [...lists.keys()].filter((index) => bits & (1 << index)),
      );
      const whole = subsets.filter((subset) => size(subset) === size([...lists.keys()]));
      const cover = smallestCover(lists.map((list) => new Set(list)));
      expect([size(cover), cover.length]).toEqual([size(whole[0]), Math.min(...whole.map(({ length }) => length))]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
