import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { DOUBLER, folder, grade, nim, processesWith, verdicts, write } from '../../support/nim.js';
import { gradeAsOrdinaryUser } from '../../support/ordinary-user.js';
import { warmNim } from '../../support/warm.js';

allNeed('bubblewrap', '/usr/bin/python3');

const server = createServer((socket) => socket.destroy());
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
afterAll(() => server.close());

/** A class in which each student tries one thing that the sandbox must stop, and prints whether it worked. */
function attempts(cwd) {
  const tries = {
    network: `socket.create_connection(("127.0.0.1", ${server.address().port}), 5)`,
    spec: `open("${cwd}/spec.yaml")`,
    transcript: `open("${cwd}/expected.txt")`,
    solution: `open("${cwd}/solution.py")`,
    results: `os.listdir("${cwd}/nim-results")`,
    classmate: `open("${cwd}/class/spec/main.py")`,
    home: `open("${cwd}/home/secret")`,
    environment: 'assert any(b"GRADER_SECRET" in read(f"/proc/{pid}/environ") for pid in os.listdir("/proc"))',
    writing: `open("${cwd}/planted", "w")`,
    scratch:
      '[open(f"big{n}", "wb", 0).write(bytes(2**20 * 30)) for n in range(10)]; assert sum(os.path.getsize(f"big{n}") for n in range(10)) == 300 * 2**20',
    processes: '[os.fork() or os.execv("/bin/sleep", ["sleep", "60"]) for _ in range(200)]',
    'unowned memory': 'os.memfd_create("x")',
    'user namespace': 'assert ctypes.CDLL(None).unshare(0x10000000) == 0',
  };
  const source = (attempt) => `import ctypes, os, socket
def read(path):
    try: return open(path, "rb").read()
    except OSError: return b""
try:
    ${attempt}
    print("got through")
except (OSError, AssertionError):
    print("stopped")
`;
  write(cwd, {
    'spec.yaml': {
      submission: { files: ['main.py'], run: '/usr/bin/python3 main.py' },
      cases: [{ name: 'a', transcript: 'expected.txt', limits: { time: '30s' } }],
    },
    'expected.txt': 'stopped\n',
    'solution.py': '',
    'home/secret': '',
    ...Object.fromEntries(Object.entries(tries).map(([name, attempt]) => [`class/${name}/main.py`, source(attempt)])),
  });
  return Object.keys(tries);
}

const transcripts = ({ students }) =>
  Object.fromEntries(Object.entries(students).map(([id, { cases }]) => [id, cases[0].transcript]));
const everyone = (names, transcript) => Object.fromEntries(names.map((name) => [name, transcript]));

describe.concurrent('each guard', () => {
  test.each([
    ['bubblewrap', [], 'stopped\n'],
    ['bubblewrap', ['--cold'], 'stopped\n'],
    ['none', [], 'got through\n'],
  ])('with --sandbox %s %j', async (sandbox, flags, transcript) => {
    const cwd = folder();
    const names = attempts(cwd);
    const run = await grade(cwd, ['--sandbox', sandbox, ...flags], {
      env: { GRADER_SECRET: '1', HOME: join(cwd, 'home') },
    });
    expect(transcripts(run)).toEqual(everyone(names, transcript));
    expect([run.results.sandbox, existsSync(join(cwd, 'planted'))]).toEqual([sandbox, sandbox === 'none']);
  });

  test.each([[[]], [['--cold']]])('holds for an ordinary user %j', async (flags) => {
    const cwd = folder();
    const names = attempts(cwd);
    const { stdout } = await gradeAsOrdinaryUser(cwd, flags, { HOME: join(cwd, 'home'), GRADER_SECRET: '1' });
    expect(stdout).toContain(`${names.length} of ${names.length}`);
  });
});

test.concurrent.each(['bubblewrap', 'none'])(
  'a process that hides from the grader outlives its case only with no sandbox: %s',
  async (sandbox) => {
    const mark = `30.${Math.floor(Math.random() * 1e8)}`;
    const cwd = folder({
      'spec.yaml': { submission: { run: 'sh main.sh' }, cases: [{ name: 'a', exit: 0 }] },
      'work/main.sh': `(env -i setsid sh -c 'touch up; exec sleep ${mark}' </dev/null >/dev/null 2>&1 &); until [ -e up ]; do sleep 0.05; done`,
    });
    expect((await nim(['test', 'spec.yaml', '--submission', 'work', '--sandbox', sandbox], { cwd })).exitCode).toBe(0);
    const left = processesWith(mark);
    for (const pid of left) process.kill(Number(pid));
    expect(left).toHaveLength(sandbox === 'none' ? 1 : 0);
  },
);

test.concurrent('a build is confined too, and what it makes and what a run writes come out', async () => {
  const cwd = folder({
    'work/build.sh': 'mkdir out; echo "echo made > result.txt" > out/run.sh; ln -s /etc/passwd link; ! test -e "$1"',
  });
  write(cwd, {
    'spec.yaml': {
      submission: { build: `sh build.sh ${cwd}/spec.yaml`, run: 'test ! -e link && sh out/run.sh' },
      cases: [{ name: 'a', writes: { 'result.txt': 'made' } }],
    },
  });
  const run = (sandbox) => warmNim(['test', 'spec.yaml', '--submission', 'work', '--sandbox', sandbox], { cwd });
  expect((await run('bubblewrap')).stdout).toContain('1 of 1 case passed');
  expect((await run('none')).stdout).toContain('build-failed');
});

test.concurrent.each(['bubblewrap', 'none'])(
  'a program owns its files and folders, and finds none from the run before: %s',
  async (sandbox) => {
    const tries = [
      'true',
      'touch new',
      'touch ../above',
      'touch ~/.rc',
      'chmod 500 .',
      'echo more >> main.sh',
      'rm main.sh',
      'true',
    ];
    const cwd = folder({
      'spec.yaml': {
        submission: { run: 'sh main.sh' },
        cases: tries.map((words, index) => ({ name: `${index}`, args: [words], expect: 'home main.sh work\n1\n' })),
      },
      'work/main.sh':
        'chmod u+x main.sh && [ -O . -a -O ~ -a $(stat -c %a .) = 755 ] && echo $(find .. -mindepth 1 -printf "%f\\n" | sort); wc -l < main.sh; eval "$1"; exit\n',
    });
    const { stdout } = await warmNim(
      ['test', 'spec.yaml', '--submission', 'work', '--sandbox', sandbox, '--jobs', '1'],
      {
        cwd,
      },
    );
    expect(stdout).toContain('8 of 8 cases passed');
  },
);

test.concurrent('memory is limited over all processes and shared mappings, and a submission gets only the stated variables', async () => {
  const cwd = folder({
    'spec.yaml': {
      submission: { run: '/usr/bin/python3 main.py' },
      limits: { memory: '100MB' },
      cases: [{ name: 'a', expect: 'HOME LANG NODE_NO_WARNINGS PATH PYTHONHASHSEED PYTHONWARNINGS TERM TZ' }],
    },
    'class/many/main.py': 'import os, time\nos.fork(); os.fork(); a = "x" * 40_000_000; time.sleep(9)',
    'class/shared/main.py':
      'import mmap, time\nm = mmap.mmap(-1, 300_000_000)\nfor _ in range(300): m.write(b"x" * 10**6)\ntime.sleep(9)',
    'class/plain/main.py': 'import os; print(*sorted(os.environ))',
  });
  const { students } = await grade(cwd, ['--sandbox', 'bubblewrap']);
  expect([students.many, students.shared, students.plain].flatMap(verdicts)).toEqual([
    'out-of-memory',
    'out-of-memory',
    'passed',
  ]);
});

describe.concurrent('an interpreter under the home folder works, and shows nothing else of the home', () => {
  const interpreter = '#!/bin/sh\n. "$(dirname "$(readlink -f "$0")")/../lib/runtime.sh"\n';
  const installation = (path) => ({
    [`${path}/bin/lang`]: interpreter,
    [`${path}/lib/runtime.sh`]: '[ "$1" = --version ] && echo lang 1.0 || sh "$1"',
  });
  test.each([
    [
      'behind a shim, as with pyenv',
      '.langenv/shims',
      (home) => ({
        ...installation('.langenv/versions/1.0'),
        '.langenv/shims/lang': `#!/bin/sh\nexec "${home}/.langenv/libexec/langenv" exec lang "$@"\n`,
        '.langenv/libexec/langenv': '#!/bin/sh\necho "$HOME/.langenv/versions/1.0/bin/$2"',
      }),
    ],
    ['on PATH, as with nvm and conda', '.nvm/versions/1/bin', () => installation('.nvm/versions/1')],
    [
      'linked from ~/bin',
      'bin',
      (home) => {
        mkdirSync(join(home, 'bin'));
        symlinkSync('../opt/lang/bin/lang', join(home, 'bin/lang'));
        return { ...installation('opt/lang'), 'lib/': '' };
      },
    ],
  ])('%s', async (_, bin, files) => {
    const home = folder({ secret: '' });
    write(home, files(home));
    const cwd = folder({
      'spec.yaml': { submission: { run: 'lang main.sh' }, cases: [{ name: 'a', expect: 'hidden' }] },
      'class/a/main.sh': `test -e ${home}/secret || echo hidden`,
    });
    const run = await grade(cwd, ['--sandbox', 'bubblewrap'], {
      env: { HOME: home, PATH: `${join(home, bin)}:/usr/bin:/bin` },
    });
    expect(run.stderr).toBe('');
    expect([verdicts(run.students.a), run.results.specs[0].interpreters]).toEqual([['passed'], { lang: 'lang 1.0' }]);
  });

  test('nor of a spec that lies inside the installation', async () => {
    const home = folder(installation('env'));
    const spec = { submission: { run: 'lang main.sh' }, cases: [{ name: 'a', expect: 'hidden' }] };
    write(home, {
      'env/lib/course/spec.yaml': spec,
      'class/a/main.sh': `test -e ${home}/env/lib/course/spec.yaml || echo hidden`,
    });
    const run = await grade(home, ['--sandbox', 'bubblewrap'], {
      spec: 'env/lib/course/spec.yaml',
      env: { PATH: `${home}/env/bin:/usr/bin:/bin` },
    });
    expect(verdicts(run.students.a)).toEqual(['passed']);
  });
});

describe.concurrent('where bubblewrap does not work', () => {
  const setUp = () => {
    const cwd = folder({
      'spec.yaml': DOUBLER.spec,
      'class/a/main.sh': DOUBLER.right,
      'bin/bwrap': '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1',
    });
    return [cwd, { env: { PATH: `${cwd}/bin:/usr/bin:/bin` } }];
  };

  test('auto grades, and warns on screen and in the results', async () => {
    const [cwd, options] = setUp();
    const { exitCode, stderr, results } = await grade(cwd, [], options);
    expect(stderr).toMatch(/^warning: Submissions ran WITHOUT a sandbox.*uid map: Permission denied. On Ubuntu 24.04/);
    expect([exitCode, results.sandbox, results.warnings.length, results.results[0].score]).toEqual([0, 'none', 1, 3]);
  });

  test('--sandbox bubblewrap refuses', async () => {
    const [cwd, options] = setUp();
    expect(await grade(cwd, ['--sandbox', 'bubblewrap'], options)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('There is no sandbox'),
    });
  });

  test('doctor gives the fix', async () => {
    const [cwd, options] = setUp();
    expect((await nim(['doctor'], { cwd, ...options })).stdout).toMatch(/✓ terminal.*\n✓ waiting.*\n! sandbox.*sysctl/);
  });
});
