import { statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { allNeed, need } from '../../support/needs.js';
import { BIN, DOUBLER, folder, grade, nim, processesWith, until } from '../../support/nim.js';

allNeed('bubblewrap', 'landlock', '/usr/bin/python3');

async function transcriptOf(source, flags) {
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['main.py'], run: '/usr/bin/python3 main.py' },
      starter: 'work/main.py',
      cases: [{ name: 'a', input: ['Al'], exit: 0, limits: { time: '60s' } }],
    },
    'work/main.py': source,
  });
  const { stdout } = await nim(['test', 'spec.yaml', '--submission', 'work', '--format', 'json', ...flags], { cwd });
  return JSON.parse(stdout).results[0].cases[0].transcript;
}

test.concurrent.each(['auto', 'no-terminal'])('users and hosts are made up, with --driver %s', async (driver) => {
  const source = `import getpass, grp, os, pwd, socket
print(getpass.getuser(), grp.getgrgid(os.getgid()).gr_name, pwd.getpwuid(os.getuid()).pw_dir)
print(socket.gethostbyname("localhost"), socket.gethostbyname(socket.gethostname()))
print(*sorted({user.pw_name for user in pwd.getpwall()}))
print([name for name in "shadow resolv.conf ssh pip.conf environment maven/settings.xml".split() if os.path.exists("/etc/" + name)])
print([each for each in range(10) if os.path.exists(f"/proc/self/fd/{each}")])`;
  expect(await transcriptOf(source, ['--sandbox', 'bubblewrap', '--driver', driver])).toBe(
    'student student /tmp/home\n127.0.0.1 127.0.0.1\nnobody root student\n[]\n[0, 1, 2]\n',
  );
});

test.concurrent('a file in /etc keeps its time, by which Python knows that it is compiled already', async () => {
  const source = 'import os; print(int(os.stat("/etc/ld.so.cache").st_mtime))';
  const seconds = Math.floor(statSync('/etc/ld.so.cache').mtimeMs / 1000);
  expect(await transcriptOf(source, ['--sandbox', 'bubblewrap'])).toBe(`${seconds}\n`);
});

test.concurrent.for(['bubblewrap', 'landlock', 'none'])(
  'matplotlib draws in silence, its fonts already listed: %s',
  async (sandbox, context) => {
    need(context, 'matplotlib');
    const source = `import glob, os
print(len(glob.glob(os.path.expanduser("~/.cache/matplotlib/fontlist*"))))
import matplotlib.pyplot as plot
plot.title("Sales"); plot.savefig("a.png"); plot.show(); print(open("a.png", "rb").read(4))`;
    expect(await transcriptOf(source, ['--sandbox', sandbox])).toBe("1\nb'\\x89PNG'\n");
  },
);

test.concurrent.each(['bubblewrap', 'landlock', 'none'])(
  "Windows's console commands print nothing and take no input: %s",
  async (sandbox) => {
    const source = `import os, subprocess
commands = ["cls", "CLS", "pause", "PAUSE", "Pause", "pause > nul", "color 0a", "title My game", "mode con cols=80", "chcp 65001", "@cls||clear"]
print({os.system(each) for each in commands}, subprocess.call(["cmd", "/c", "cls"]))
print(input("Name: "))`;
    expect(await transcriptOf(source, ['--sandbox', sandbox])).toBe('{0} 0\nName: Al\nAl\n');
  },
);

test.concurrent.for(['16384', '262144'])(
  'a temporary folder of %s bytes stops the grading, and is named',
  async (bytes, context) => {
    need(context, 'bubblewrap 0.7');
    const cwd = folder({ 'spec.yaml': DOUBLER.spec, 'class/a/main.sh': DOUBLER.right, 'tmp/': '' });
    const small = join(cwd, 'tmp');
    const { exitCode, stderr } = await execa(
      'bwrap',
      ['--dev-bind', '/', '/', '--size', bytes, '--tmpfs', small, process.execPath, BIN, 'grade', 'spec.yaml', 'class'],
      { cwd, env: { TMPDIR: small }, reject: false },
    );
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(`The disk that holds ${small} is full.`)]);
  },
);

test.concurrent.each(['auto', 'no-terminal'])(
  'a sandbox ends if we are killed as it starts, with --driver %s',
  async (driver) => {
    const { stdout: bwrap } = await execa('sh', ['-c', 'command -v bwrap']);
    const cwd = folder({
      'spec.yaml': DOUBLER.spec,
      'class/a/main.sh': DOUBLER.right,
      'tmp/': '',
      // Its parent is the grader, which is gone before bubblewrap can ask to die with it.
      'bin/bwrap': `#!/bin/sh\nkill -9 $PPID; sleep 0.2; exec ${bwrap} "$@"`,
    });
    const env = { PATH: `${cwd}/bin:/usr/bin:/bin`, TMPDIR: join(cwd, 'tmp') };
    expect((await grade(cwd, ['--driver', driver], { env })).signal).toBe('SIGKILL');
    await until(() => processesWith(env.TMPDIR).length === 0);
  },
);
