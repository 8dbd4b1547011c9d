import { expect, test } from 'vitest';
import { programsIn, withAbsolutePaths } from '../../../src/run/command/parse.ts';
import { folder } from '../../support/nim.js';

test.each([
  ["python3 -c 'import os; os.getpid()'", ['python3']],
  ['python3 -c "x = 1; print(x) # done" | sort', ['python3', 'sort']],
  ["node -e 'a; if (b || c) d; `e`' && wc", ['node', 'wc']],
  ['awk \'{ n++; for (;;) x }\' f; cat "a; $(b "c; d")"; never', ['awk', 'cat']],
  ['PYTHONPATH=src python3 main.py', ['python3']],
  ['PATH=bin:$PATH mine', []],
  ['wait-for-it x; ./open-source.sh a#b; ls', ['wait-for-it', './open-source.sh', 'ls']],
  ['greet() { echo hi; }; greet', []],
  ['ls; greet () { echo hi; }; greet', ['ls']],
  ['exec 2>&1; ls >| out', ['ls']],
  ["ls # don't; stop", ['ls']],
  ['bin/$(uname)/tool', []],
  ['maybe || other', []],
  ['cat <<END\nwords\nEND', ['cat']],
  ['for f in a b; do mine; done', []],
])('the programs that are sure to start in: %s', (command, programs) => {
  expect(programsIn(command)).toEqual(programs);
});

const home = folder({ 'proj/f': '', 'proj/build/': '', 'build/': '', 'tool.py': '', 'notes.txt': '' });

test.each([
  ['cp proj/f proj/build'],
  ['ls ./proj/build/ proj/build/../f ./'],
  ['cp proj/f notes.txt; cp proj/* build/'],
  ['rm -f notes.txt; echo | tee notes.txt; sed -i s/a/b/ notes.txt; sort -o notes.txt proj/f'],
  ['cd proj && mine notes.txt'],
  ['cd proj && python3 ../tool.py f', 'cd proj && python3 HOME/tool.py f'],
  ['python3 tool.py proj/f < notes.txt > notes.txt', 'python3 HOME/tool.py proj/f < HOME/notes.txt > notes.txt'],
  ['cp notes.txt "$HOME"', 'cp HOME/notes.txt "$HOME"'],
  ['java -cp . Main', 'java -cp HOME Main'],
])('beside a copy of proj, only what is read from elsewhere is made absolute: %s', (command, expected = command) => {
  expect(withAbsolutePaths(command, home, ['proj']).replaceAll(home, 'HOME')).toBe(expected);
});

test('a script beside a file that the case writes is still found', () => {
  expect(withAbsolutePaths(['sh', 'proj/f', 'proj/'], home, ['proj/out'])).toEqual(['sh', `${home}/proj/f`, 'proj/']);
});
