import { expect, test } from 'vitest';
import { parseSpec } from '../../src/spec/load.ts';

test('a spec whose aliases would fill the memory is refused', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  expect(() => parseSpec(`a0: &a0 [x]\n${levels.join('\n')}`, 'spec.yaml')).toThrow(/the spec is too large/);
});
