import { compare } from 'nim-grader';
import { expect, test } from 'vitest';

test('compares two texts', () => {
  expect(compare('took {{number}} ms\n', 'took 12 ms\r\n')).toBeUndefined();
  expect(compare('a b', 'A  c', { spaces: 'collapse', letterCase: 'ignore' }).diagnosis).toBe(
    'The program printed "c" where "b" was expected.',
  );
});
