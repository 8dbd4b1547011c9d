import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withOwnPrograms } from '../../../src/run/command/paths.ts';
import { folder } from '../../support/nim.js';

const NAMES = ['proj/f', 'tool.py', 'notes.txt', 'bin/mine', 'a.js', 'a.c', 'go.sh', 'README.md'];
const home = folder({ ...Object.fromEntries(NAMES.map((name) => [name, ''])), 'proj/build/': '', 'build/': '' });
const found = (command, local = ['proj']) =>
  withOwnPrograms(command, home, local, (path) => path.replace(home, 'HOME'));

test.each([
  ['cp proj/f notes.txt; cp proj/* build/'],
  ['test -s README.md && grep -c notes.txt log; cat tool.py ./go.sh < notes.txt'],
  ['python3 -m mine tool.py; python3 -c pass tool.py; sh -ec true go.sh; node -e 0 a.js; perl -ne print notes.txt'],
  ['python3 proj/f notes.txt'],
  ['gcc -c a.c'],
  ['cd proj && python3 ../tool.py f', 'cd proj && python3 HOME/tool.py f'],
  ['python3 tool.py tool.py < notes.txt > notes.txt', 'python3 HOME/tool.py tool.py < notes.txt > notes.txt'],
  ['python3 -I -X utf8 tool.py notes.txt', 'python3 -I -X utf8 HOME/tool.py notes.txt'],
  ['A=1 bin/mine notes.txt | sh -e go.sh a.js', 'A=1 HOME/bin/mine notes.txt | sh -e HOME/go.sh a.js'],
  ['timeout 5 env A=1 bin/mine a.js', 'timeout 5 env A=1 HOME/bin/mine a.js'],
  ['node --import ./a.js a.js a.js', 'node --import HOME/a.js HOME/a.js a.js'],
  ['deno run -A a.js a.js; uv run tool.py a.js', 'deno run -A HOME/a.js a.js; uv run HOME/tool.py a.js'],
  ['. ./go.sh; awk -f go.sh notes.txt', '. HOME/go.sh; awk -f HOME/go.sh notes.txt'],
  ['gcc -o notes.txt a.c && ./a.out a.c', 'gcc -o notes.txt HOME/a.c && ./a.out a.c'],
  ['java -cp . Main notes.txt', 'java -cp HOME Main notes.txt'],
])('beside a copy of proj, only what is run is found elsewhere: %s', (command, expected = command) => {
  expect(found(command)).toBe(expected);
});

test('a script beside a file that the case writes is still found', () => {
  expect(found(['sh', 'proj/f', 'proj/'], ['proj/out'])).toEqual(['sh', 'HOME/proj/f', 'proj/']);
});

test('no argument is rewritten', () => {
  const start = fc.constantFrom('python3 tool.py', 'node a.js', 'bin/mine', 'env grep', 'test', 'java Main', 'cat');
  const args = fc.array(fc.constantFrom(...NAMES, '-o', '-f', '-r', '-cp', '.', './build/', 'python3', 'run'));
  fc.assert(
    fc.property(start, args, (program, words) => {
      expect(found([program, ...words].join(' '), [])).toBe([found(program, []), ...words].join(' '));
    }),
    { seed: 1, numRuns: 300 },
  );
});
