import { expect, test } from 'vitest';
import { allNeed } from '../support/needs.js';
import { folder } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('python3');

test('a missing function that is named like its file is missing, and the module is not called in its place', async () => {
  const calls = '>>> search(1)\n=> 1\n>>> search(None)\n!! TypeError\n>>> search.research(search.Search(1))\n=> 1\n';
  const cwd = folder({
    'spec.yaml': { submission: { files: ['search.py'] }, cases: [{ name: 'a', points: 3, credit: 'parts', calls }] },
    'search.py': 'def Search(x):\n    return x\nresearch = Search\n',
  });
  const { stdout } = await warmNim(['test', 'spec.yaml', '--submission', 'search.py', '--sandbox', 'none'], { cwd });
  expect(stdout).toMatch(/search\(1\) cannot be made: there is no "search".*"Search"/);
  expect(stdout).toContain('Score: 1/3');
});
