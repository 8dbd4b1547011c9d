// A suite of cram files as large as a real tool's, run by cram and by nim. Its program is grep.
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

export async function cram() {
  const names = Array.from({ length: FILES }, (_, index) => `${index}.t`);
  const files = Object.fromEntries(names.map((name, index) => [name, fileOf(index)]));
  const cwd = write('cram', { ...files, 'setup.sh': 'alias search="grep --line-number"\n' });
  const timed = (file, args) => () =>
    seconds(() => execa(file, [...args, ...names], { cwd, env: ENV, extendEnv: false }));
  const turns = await inTurns({ cram: timed('cram3', []), nim: timed(process.execPath, [BIN, 'test']) }, 15);
  const commands = Object.values(files)
    .join('')
    .match(/^ {2}\$ /gm).length;
  report(`${FILES} cram files, ${commands} commands, by cram`, turns.time('cram', 2));
  report('the same by nim test', turns.figure('nim', 'cram', 2), '1 ×', turns.ratio('nim', 'cram') <= 1);
}
