import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asWritten, cellPlace, notebookIn } from '../../src/languages/python/notebook/cells.ts';
import { scriptFrom } from '../../src/languages/python/notebook/convert.ts';
import { pythonOf } from '../../src/languages/python/notebook/magics.ts';
import { notebook } from '../support/notebooks.js';

const converted = (cell) => pythonOf(cell.split('\n')).join('\n');

test.each([
  ['%cd data\nx = 1', '#nim magic %cd data\nx = 1'],
  ['if x:\n    !ls \\\n -l\ny = 1', 'if x:\n    pass  #nim magic !ls \\\n#nim more  -l\ny = 1'],
  ["a, b = !echo it's\nc = %env", "#nim magic a, b = !echo it's\n#nim magic c = %env"],
  ['str.join??\n?len', '#nim magic str.join??\n#nim magic ?len'],
  ['%time x = f()\ny = %time f()', 'x = f()  # %time\ny = f()  # %time'],
  ['\n%%time\n  x = 1\n  !ls', '\n#nim magic %%time\nx = 1\n#nim magic !ls'],
  ['%%bash\necho "', '#nim magic %%bash\n#nim more echo "'],
  ['pip install numpy', '#nim magic pip install numpy'],
  ['  if x:\n      y = 1', 'if x:\n    y = 1'],
  ['    # why\n  if x:\n    y = 1', '  # why\nif x:\n  y = 1'],
  ['# why\n>>> y = 1', '# why\ny = 1'],
  ['>>> if x:\n...     y = 1', 'if x:\n    y = 1'],
])('converts %j', (cell, python) => expect(converted(cell)).toBe(python));

test.each([
  'x = (7\n  % 2)',
  'x = 7 \\\n  %y',
  's = """\n%d\n!ls\nwhy?\n"""',
  "s = 'a\\\n%d'",
  'x = [1,  # )\n  2\n  != 3]',
  'x %= 2\ny = x != 1\nz = "=!"  # why?',
  `print('n = %d' % n)\n'n = %d' % n\nprint("=!")`,
  '    # why\ndef f():\n    return 1',
  '\t# why\nfor x in y:\n\tz = x',
  '# why\n  x = 1',
  'run = 1',
  'cat if x else y',
])('leaves the Python %j as it is', (cell) => expect(converted(cell)).toBe(cell));

test('every line of every cell is found again, whatever the cells hold', () => {
  const pieces = ['x', ' ', '\n', '\r\n', '%', '!', '"""', '\\', '(', '#nim cell 9 code', '%%time', '\0', '\u2028'];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => `${all.join('')}.`);
  const cells = fc.array(fc.oneof(text, fc.record({ markdown: text })), { maxLength: 6 });
  const property = fc.property(cells, (all) => {
    const found = notebookIn(scriptFrom('my läb.ipynb', notebook(all)));
    const ends = found.cells.map(({ to }) => cellPlace(found, to));
    const lengths = all.map((cell) => (cell.markdown ?? cell).split('\n').length);
    expect(ends).toEqual(lengths.map((line, index) => ({ notebook: 'my läb.ipynb', number: index + 1, line })));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('reads the NaN that Python writes into a stored plot', () => {
  const json = notebook(['x = "NaN"'], { outputs: [[7, 8]] })
    .replace('7', 'NaN')
    .replace('8', '-Infinity');
  expect(scriptFrom('a.ipynb', json)).toContain('x = "NaN"');
});

test('reads nbformat 3, and leaves pictures out of Markdown', () => {
  const cells = [
    { cell_type: 'heading', source: ['![](data:image/png;base64,AAAA)'] },
    { cell_type: 'code', input: ['x = 1\n', 'y = 2'] },
  ];
  const script = scriptFrom('a.ipynb', JSON.stringify({ nbformat: 3, worksheets: [{ cells }] }));
  const lines = script.split('\n');
  const shown = notebookIn(script).cells.map((cell) =>
    lines.slice(cell.from - 1, cell.to).map((line) => asWritten(line, cell)),
  );
  expect(shown).toEqual([['![](data:image/png;base64,…)'], ['x = 1', 'y = 2']]);
});

test.each([
  ['', { why: 'empty' }],
  ['<!DOCTYPE html>', { why: 'web-page' }],
  ['{"cells": [', { why: 'damaged' }],
  ['null', { why: 'no-cells' }],
  ['{"cells": [null]}', { why: 'bad-cell', cell: 1 }],
  ['{\n=======\n}', { why: 'conflict', line: 2 }],
  [notebook([], { language: 'julia' }), { why: 'language', language: 'julia' }],
])('says why %j is no notebook of Python', (text, cause) => expect(scriptFrom('a.ipynb', text)).toEqual(cause));
