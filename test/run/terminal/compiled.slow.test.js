import { execa } from 'execa';
import { expect, test } from 'vitest';
import { expectDialogue } from '../../support/languages.js';
import { BIN, folder } from '../../support/nim.js';

// The slow tests try every language in every way.
test.concurrent.for([
  ['Python', 'by guessing'],
  ['C', 'by guessing'],
  ['C', 'exactly, in bubblewrap'],
  ['C', 'with no terminal'],
  ['Java with a Scanner for each prompt', 'exactly'],
  ['Node', 'exactly'],
  ['bash', 'exactly'],
])('%s is typed to %s', ([language, way], context) => expectDialogue(context, language, way));

test('without koffi, the fallback is chosen by itself', async () => {
  const cwd = folder({
    'no-koffi.cjs': `const Module = require('node:module'); const load = Module._load;
      Module._load = (name, ...rest) => { if (name === 'koffi') throw new Error('not installed'); return load(name, ...rest); };`,
    'spec.yaml': { program: 'printf "n? "; read n; echo $n', cases: [{ name: 'a', input: [1], expect: 'n? 1\n1' }] },
  });
  const { stdout } = await execa(process.execPath, ['-r', './no-koffi.cjs', BIN, 'test', 'spec.yaml'], { cwd });
  expect(stdout).toContain('passed (waiting was guessed)');
});
