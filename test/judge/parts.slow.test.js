import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../support/outcomes.js';
import { scored } from '../support/scored.js';

test('one changed line of any dialogue costs exactly one part', () => {
  const stretch = fc.record({
    lines: fc.array(fc.constantFrom('Sum: 1', 'Sum: 2', 'ok'), { minLength: 1, maxLength: 3 }),
    input: fc.constantFrom('1', '2'),
  });
  holds(fc.array(stretch, { minLength: 1, maxLength: 5 }), fc.nat(), (stretches, pick) => {
    const lines = [...stretches.flatMap(({ lines, input }) => [...lines, `n? «${input}»`]), 'Bye'];
    const keys = { input: stretches.map(({ input }) => input), expect: lines.join('\n').replace(/[«»]/g, '') };
    const { parts } = scored(keys, lines.with(pick % lines.length, `x${lines[pick % lines.length]}`).join('\n'));
    expect([parts.length, parts.filter(({ passed }) => !passed).length]).toEqual([stretches.length + 1, 1]);
  });
});
