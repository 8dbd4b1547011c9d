// Unit tests that were written for Gradescope. Its package is not installed here.
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { folder } from '../support/nim.js';

const fileOf = (body, before = '') => `import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from lab import a, b
${before}
class T(unittest.TestCase):
${body.replace(/^/gm, '    ')}
`;
const testOf = (name, ...decorators) =>
  `${decorators.map((each) => `@${each}\n`).join('')}def test_${name}(self): pass\n`;

describe('as a spec loads', () => {
  const TWO = testOf('a', 'weight(1)') + testOf('b', 'weight(3)', 'visibility("hidden")');

  test('a case that needs a split one needs both halves', () => {
    const cases = [
      { name: 'x', unittest: 't.py' },
      { name: 'y', needs: 'x', exit: 0 },
    ];
    const spec = loadSpec(`${folder({ 'spec.yaml': { cases }, 't.py': fileOf(TWO) })}/spec.yaml`);
    expect(spec.cases[2].needs).toEqual(['x', 'x (hidden)']);
  });
});
