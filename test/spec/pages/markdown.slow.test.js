import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { need } from '../../support/needs.js';
import { folder, nim, read } from '../../support/nim.js';
import { block, tested } from '../../support/pages.js';
import { warmNim } from '../../support/warm.js';

const ASK = `import getpass
name = input("Name? ")
print("Hello", name)
while (line := input("id-%d> " % id(name))) != "":
    print(line.upper()); print("and more")
print(len(getpass.getpass("Secret: ")))
`;
const ASKED = `$ python3 ask.py
Name? Ann Lee
Hello Ann Lee
id-{{number}}> one
...
id-{{number}}> two
TWO
and more
id-{{number}}>
Secret: hunter2
7`;

describe.concurrent('running', () => {
  test.for([
    [
      'draws over it',
      `sh -c 'trap "printf \\\\\\rstopped; exit" INT; echo on; while :; do sleep 9; done'\non\n^C\nstopped`,
    ],
    ['hides it', `sh -c 'stty -echo; printf "Secret: "; read a'\nSecret: ^C`],
  ])('^C stays in the page if the program %s', async ([, example]) => {
    const page = block(`$ ${example}`);
    expect(await tested(page, { flags: ['--update'] })).toMatchObject({ verdict: 'passed', page });
  });

  test.for(['auto', 'guess'])('types the rest of the line at which a program waits (%s)', async (driver, context) => {
    need(context, 'linux', 'python3');
    const page = [
      block(ASK, 'python file=ask.py'),
      block(ASKED),
      block('$ cat\nhello\nhello\n^D\n$ wc -l\na\n\n^D\n2\n$ printf "More? "; read a || echo\nMore? ^D'),
      block('$ sh -c "echo Listening; exec sleep 100"\nListening\n^C\n$ cat\n^C\n$ echo after\nafter'),
    ].join('');
    const result = await tested(page, { flags: ['--driver', driver] });
    expect(result, JSON.stringify(result)).toMatchObject({ verdict: 'passed' });
  });

  test('a bare prompt at the end is Enter, or a program that is left waiting', async () => {
    const page = (prompt) =>
      block(
        `$ echo Ready; while printf 'ok> '; read a; do echo "is $a"; done\n...\n${prompt} 1 > 0\nis 1 > 0\n${prompt}`,
      ) + block('$ printf "Sure? "; read a; echo kept > file\nSure?\n$ cat file\nkept');
    expect(await tested(page('ok>'))).toMatchObject({ verdict: 'passed' });
    expect(await tested(page('old>'), { flags: ['--update'] })).toMatchObject({ verdict: 'passed' });
  });

  test('--update keeps the mode and each line end, and shows where the input ends', async (context) => {
    need(context, 'linux', 'python3');
    const page = (end) => `One\r\n${block(`$ python3 -q\n>>> if 1:\n...     2\n...\n2${end}`)}`;
    const cwd = folder({ 'a.md': page('') });
    chmodSync(join(cwd, 'a.md'), 0o640);
    expect((await warmNim(['test', 'a.md', '--update'], { cwd })).exitCode).toBe(0);
    expect([read(cwd, 'a.md'), statSync(join(cwd, 'a.md')).mode & 0o777]).toEqual([page('\n>>> ^D'), 0o640]);
  });

  test('an annotation points into the page', async () => {
    const cwd = folder({ 'docs/page.md': `# Title\n${block('$ seq 2\n1\n3')}` });
    const { stdout } = await nim(['test', 'docs/page.md'], {
      cwd,
      env: { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: cwd },
    });
    expect(stdout).toMatch(/^::error file=docs\/page.md,line=5\b/m);
  });
});
