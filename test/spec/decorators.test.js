// Unit tests that were written for Gradescope. Its package is not installed here.

import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { fileOf, TWO } from '../support/decorated.js';
import { folder } from '../support/nim.js';

describe('as a spec loads', () => {
  test('a case that needs a split one needs both halves', () => {
    const cases = [
      { name: 'x', unittest: 't.py' },
      { name: 'y', needs: 'x', exit: 0 },
    ];
    const spec = loadSpec(`${folder({ 'spec.yaml': { cases }, 't.py': fileOf(TWO) })}/spec.yaml`);
    expect(spec.cases[2].needs).toEqual(['x', 'x (hidden)']);
  });
});
