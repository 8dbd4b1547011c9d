// A suite of cram files as large as a real tool's, run by cram and by nim. Its program is grep, or a script that stands in for that.
import { execa } from 'execa';
import { BIN, ENV, inTurns, report, seconds, write } from './support.js';

const FILES = 43;

const fileOf = (number) => `Set-up:

  $ . "$TESTDIR/setup.sh"
  $ mkdir -p notes/old
  $ printf 'apple ${number}\\npear\\nPlum\\n' > notes/fruit.txt
  $ printf 'apple pie\\n' > notes/old/recipe.txt

A word is found in each file:

  $ search -r apple notes | sort
  notes/fruit.txt:1:apple ${number}
  notes/old/recipe.txt:1:apple pie

Capitals count, unless they are told not to:

  $ search plum notes/fruit.txt
  [1]
  $ search -i plum notes/fruit.txt
  \\d+:Plum (re)

A missing file is named:

  $ search apple none.txt
  *none.txt: No such file or directory (glob)
  [2]
${number % 6 === 0 ? '\nColour:\n\n  $ search -c --color=always pear notes/fruit.txt\n  1\n' : ''}`;

const SCRIPT = `import os, sys
flags = [word for word in sys.argv[1:] if word[0] == "-"]
word, path = sys.argv[1 + len(flags):]
if not os.path.exists(path):
    print(path + ": No such file or directory")
    sys.exit(2)
paths = [os.path.join(top, name) for top, _, names in os.walk(path) for name in names] if "-r" in flags else [path]
found = [
    (each + ":" if "-r" in flags else "") + f"{number}:{line}"
    for each in paths
    for number, line in enumerate(open(each), 1)
    if word in (line.lower() if "-i" in flags else line)
]
print(f"{len(found)}\\n" if "-c" in flags else "".join(found), end="")
sys.exit(0 if found else 1)
`;
const PROGRAMS = { 'a Python script': 'python3 $TESTDIR/search.py', grep: 'grep --line-number' };

export async function cram() {
  const names = Array.from({ length: FILES }, (_, index) => `${index}.t`);
  const files = Object.fromEntries(names.map((name, index) => [name, fileOf(index)]));
  const text = Object.values(files).join('');
  report('the suite', `${FILES} files, ${text.split('\n').length} lines, ${text.match(/^ {2}\$ /gm).length} commands`);
  for (const [program, command] of Object.entries(PROGRAMS)) {
    const cwd = write('cram', { ...files, 'search.py': SCRIPT, 'setup.sh': `alias search="${command}"\n` });
    const timed = (file, args) => () =>
      seconds(() => execa(file, [...args, ...names], { cwd, env: ENV, extendEnv: false }));
    const turns = await inTurns({ cram: timed('cram3', []), nim: timed(process.execPath, [BIN, 'test']) }, 5);
    report(`of ${program}, by cram`, turns.time('cram', 2));
    report('the same by nim test', turns.figure('nim', 'cram', 2), '1 ×', turns.ratio('nim', 'cram') <= 1);
  }
}
