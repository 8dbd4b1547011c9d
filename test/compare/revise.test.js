import { expect, test } from 'vitest';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { revise } from '../../src/compare/revise.ts';

test.each([
  ['at {{number}} ms\nold\n', 'at 5 ms\nnew\n', 'at {{number}} ms\nnew\n'],
  ['took {{number}} ms for 3 items\n', 'took 9 ms for 4 items\n', 'took {{number}} ms for 4 items\n'],
  ['id {{/[a-f]+/}}\n', 'id 123\n', 'id 123\n'],
  ['a\n{{lines}}\nold\nz\n', 'a\n1\n2\nnew\nz\n', 'a\n{{lines}}\nnew\nz\n'],
  ['', '{{any}} {{name}}\n{{lines}}\n\n', '{{"{{"}}any}} {{"{{"}}name}}\n{{"{{"}}lines}}\n'],
])('revises %j by %j', (expected, transcript, revised) => {
  expect(revise(expected, { transcript, typed: [] }, DEFAULT_COMPARE)).toBe(revised);
});
