import { expect, test } from 'vitest';
import { kitFiles, startersLeftOut } from '../../src/export/kit-files.ts';
import { withHost } from '../../src/run/host.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { allNeed } from '../support/needs.js';
import { folder } from '../support/nim.js';
import { notebook } from '../support/notebooks.js';

allNeed('python3');

const A = (body) => `def a():\n    """\n    >>> n = 1\n    >>> a()\n    1\n    """\n    ${body}\n`;
const B = (body) =>
  `def b(n):\n    """Doubles.\n\n    >>> n = 1\n    >>> b(\n    ...   4242)\n    8484\n    >>> b("\\\\n4242")[:1]\n    '\\\\n'"""\n    ${body}\n`;
const SOLUTION = [A('return 1'), B('return 2*n')];
const STARTER = [A('pass'), B('pass')];

function specOf(keys, files) {
  const cwd = folder({ 'spec.yaml': { submission: { files: ['lab.py'] }, ...keys }, ...files });
  return loadSpec(`${cwd}/spec.yaml`);
}

async function kitOf(keys, files) {
  const kit = await withHost({}, (host) => kitFiles(specOf(keys, files), host));
  return Object.fromEntries([...kit].map(([name, content]) => [name, String(content)]));
}
const casesOf = (doctest, files) => [
  { name: 'v', doctest, tests: ['a'], files },
  { name: 'h', doctest, tests: ['b'], hidden: true },
];

test.each(['sol.py', 'start.py'])('the hidden examples of %s are cut from every file of the kit', async (doctest) => {
  const kit = await kitOf(
    { solution: 'sol.py', starter: ['start.py', 'start.ipynb'], cases: casesOf(doctest, ['notes.md', '*.txt']) },
    {
      'sol.py': SOLUTION.join(''),
      'start.py': STARTER.join(''),
      'start.ipynb': notebook(STARTER, { outputs: [{ output_type: 'stream', text: 'Expected: 8484' }] }),
      'notes.md': '```\r\n>>> b(\r\n...   4242)\r\n8484\r\n```\r\n# >>> b(\n# ... 4242)\n# 8484\nThe end\n',
      'draft.txt': '>>> b(\n... 4242)\n8484\n',
      'data.txt': '1',
    },
  );
  expect(JSON.stringify(kit)).not.toMatch(/4242|8484|draft/);
  expect(kit['starter/start.py']).toBe(`${A('pass')}def b(n):\n    """Doubles.\n\n    >>> n = 1\n"""\n    pass\n`);
  expect(JSON.parse(kit['starter/start.ipynb']).cells[0].source.join('')).toBe(A('pass'));
  expect(kit['data/notes.md']).toBe('```\n```\nThe end\n');
});

test('an example that cannot be cut keeps a starter out, and stops a kit whose case needs the file', async () => {
  const files = { 'sol.py': SOLUTION.join(''), 'start.py': 'def b(n):\n    ">>> b(\\n... 4242)\\n8484"\n' };
  const spec = specOf({ solution: 'sol.py', starter: 'start.py', cases: casesOf('sol.py') }, files);
  expect([...(await withHost({}, (host) => kitFiles(spec, host))).keys()].join()).not.toContain('start');
  expect(startersLeftOut(spec).join()).toContain('leaves out the starter start.py');
  await expect(kitOf({ solution: 'sol.py', cases: casesOf('sol.py', ['start.py']) }, files)).rejects.toThrow(
    'cannot have data/start.py, which holds an example of a hidden case',
  );
});

test.each(['sol.py', 'sol.ipynb'])('%s is withheld in its other format too', async (solution) => {
  const code = 'def a():\n    return 1 + 0 * 4242\n';
  const cells = [{ markdown: '# Lab' }, '%matplotlib inline', code];
  const kit = await kitOf(
    { solution, cases: [{ name: 'v', calls: '>>> a()\n=> 1', files: ['*.py', '*.ipynb'] }] },
    {
      'sol.py': code,
      'sol.ipynb': notebook(cells),
      'Copy of sol.ipynb': notebook(cells.slice(1)),
      'exported.py': `# In[1]:\n${code}`,
      'other.ipynb': notebook(['print("another notebook")']),
    },
  );
  expect(Object.keys(kit).filter((name) => name.startsWith('data'))).toEqual(['data/other.ipynb']);
});

const pytestCases = (shown, hidden) => [
  { name: 'v', pytest: 'test_lab.py', tests: shown },
  { name: 'h', pytest: 'test_lab.py', tests: hidden, hidden: true },
];

test('a fixture that only hidden tests use is cut from conftest.py, with what only it uses', async () => {
  const fixture = (head, value, options = '') => `@pytest.fixture${options}\ndef ${head}:\n    return ${value}\n`;
  const kept = [
    'import pytest\nBASE = 2\n',
    fixture('base()', 'BASE'),
    fixture('small(base)', 'base'),
    fixture('always()', 0, '(autouse=True)'),
    fixture('event_loop()', 0),
  ];
  const secret = ['ANSWER = 8484\n', fixture('big(base)', 'ANSWER'), fixture('other()', 4242, '(name="huge")')];
  const kit = await kitOf(
    { cases: pytestCases(['test_shown'], ['test_kept']) },
    {
      'conftest.py': [...kept, ...secret].join(''),
      'test_lab.py': 'def test_shown(small):\n    assert small\ndef test_kept(big, huge, base):\n    assert big\n',
    },
  );
  expect(kit['data/_conftest.py'].trim()).toBe(kept.join('').trim());
});

test('a function whose parameters are split between cases is named, with the fix', async () => {
  const tests = 'import pytest\n@pytest.mark.parametrize("n", [1, 2])\ndef test_sq(n):\n    assert n\n';
  await expect(kitOf({ cases: pytestCases(['test_sq[1]'], ['test_sq[2]']) }, { 'test_lab.py': tests })).rejects.toThrow(
    /shares the function test_sq .* move the hidden parameters to a test function of their own/,
  );
});
