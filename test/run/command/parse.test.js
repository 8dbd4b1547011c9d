import { expect, test } from 'vitest';
import { programsIn } from '../../../src/run/command/parse.ts';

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
