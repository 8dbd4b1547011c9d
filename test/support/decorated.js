export const fileOf = (body, before = '') => `import unittest
from gradescope_utils.autograder_utils.decorators import *
from gradescope_utils.autograder_utils.files import check_submitted_files
from lab import a, b
${before}
class T(unittest.TestCase):
${body.replace(/^/gm, '    ')}
`;

export const testOf = (name, ...decorators) =>
  `${decorators.map((each) => `@${each}\n`).join('')}def test_${name}(self): pass\n`;

export const TWO = testOf('a', 'weight(1)') + testOf('b', 'weight(3)', 'visibility("hidden")');
