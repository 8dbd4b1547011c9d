import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, grade, nim, processesWith, until, verdicts, write } from '../../support/nim.js';
import { gradeOn } from '../../support/systems.js';
import { warmNim } from '../../support/warm.js';

const SANDBOXES = ['bubblewrap', 'landlock'];
allNeed(...SANDBOXES, '/usr/bin/python3');

test.concurrent.for([false, true].flatMap((isOrdinary) => [[], ['--cold']].map((flags) => [isOrdinary, flags])))(
  'the kernel caps the files and processes in bubblewrap, for an ordinary user: %s %j',
  async ([isOrdinary, flags]) => {
    const trying = (line) => `import os\ntry: ${line}\nexcept (OSError, AssertionError): print("stopped")`;
    const cwd = folder({
      'spec.yaml': {
        submission: { run: '/usr/bin/python3 main.py' },
        cases: [{ name: 'a', expect: 'stopped', limits: { time: '30s' } }],
      },
      'class/files/main.py': trying(
        'assert sum(open(f"big{n}", "wb", 0).write(bytes(30 << 20)) for n in range(10)) == 300 << 20',
      ),
      'class/forks/main.py': trying('[os.fork() or os.execv("/bin/sleep", ["sleep", "60"]) for _ in range(200)]'),
    });
    const { students } = await gradeOn(cwd, { isOrdinary }, ['--sandbox', 'bubblewrap', ...flags]);
    expect([students.files, students.forks].flatMap(verdicts)).toEqual(['passed', 'passed']);
  },
);

test.concurrent.each(SANDBOXES)('a run in %s ends with all its processes if we are killed', async (sandbox) => {
  const mark = `600.${Math.floor(Math.random() * 1e8)}`;
  const cwd = folder({
    'spec.yaml': { submission: { run: 'sh main.sh' }, cases: [{ name: 'a', exit: 0, limits: { time: '600s' } }] },
    'work/main.sh': `trap '' HUP; (setsid sleep ${mark} </dev/null >/dev/null 2>&1 &); sleep ${mark}`,
  });
  const running = nim(['test', 'spec.yaml', '--submission', 'work', '--sandbox', sandbox], { cwd });
  await until(() => processesWith(mark).length === 2);
  running.kill('SIGKILL');
  await until(() => processesWith(mark).length === 0);
  expect((await running).signal).toBe('SIGKILL');
});

test.concurrent.each([...SANDBOXES, 'none'])(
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

test.concurrent.each(SANDBOXES)(
  'a build is confined too, and what it makes and what a run writes come out: %s',
  async (kind) => {
    const cwd = folder({
      'work/build.sh': 'mkdir out; echo "echo made > result.txt" > out/run.sh; ln -s /etc/passwd link; ! cat "$1"',
    });
    write(cwd, {
      'spec.yaml': {
        submission: { build: `sh build.sh ${cwd}/spec.yaml`, run: 'test ! -e link && sh out/run.sh' },
        cases: [{ name: 'a', writes: { 'result.txt': 'made' } }],
      },
    });
    const run = (sandbox) => warmNim(['test', 'spec.yaml', '--submission', 'work', '--sandbox', sandbox], { cwd });
    expect((await run(kind)).stdout).toContain('1 of 1 case passed');
    expect((await run('none')).stdout).toContain('build-failed');
  },
);

test.concurrent.each([...SANDBOXES, 'none'])(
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

test.concurrent.each(SANDBOXES)(
  'in %s, memory is limited over all processes and shared mappings, and a submission gets only the stated variables',
  async (sandbox) => {
    const own = sandbox === 'landlock' ? ['GIT_CONFIG_NOSYSTEM', 'LOGNAME', 'TMPDIR', 'USER'] : [];
    const names = [...own, ...'HOME LANG NODE_NO_WARNINGS PATH PYTHONHASHSEED PYTHONWARNINGS TERM TZ'.split(' ')];
    const cwd = folder({
      'spec.yaml': {
        submission: { run: '/usr/bin/python3 main.py' },
        limits: { memory: '100MB' },
        cases: [{ name: 'a', expect: names.sort().join(' ') }],
      },
      'class/many/main.py': 'import os, time\nos.fork(); os.fork(); a = "x" * 40_000_000; time.sleep(9)',
      'class/shared/main.py':
        'import mmap, time\nm = mmap.mmap(-1, 300_000_000)\nfor _ in range(300): m.write(b"x" * 10**6)\ntime.sleep(9)',
      'class/plain/main.py': 'import os; print(*sorted(os.environ))',
    });
    const { students } = await grade(cwd, ['--sandbox', sandbox]);
    expect([students.many, students.shared, students.plain].flatMap(verdicts)).toEqual([
      'out-of-memory',
      'out-of-memory',
      'passed',
    ]);
  },
);

describe.concurrent.each(SANDBOXES)(
  'in %s, an interpreter under the home folder works, and shows nothing else of the home',
  (sandbox) => {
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
        'class/a/main.sh': `cat ${home}/secret 2>/dev/null || echo hidden`,
      });
      const run = await grade(cwd, ['--sandbox', sandbox], {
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
        'class/a/main.sh': `cat ${home}/env/lib/course/spec.yaml 2>/dev/null || echo hidden`,
      });
      const run = await grade(home, ['--sandbox', sandbox], {
        spec: 'env/lib/course/spec.yaml',
        env: { PATH: `${home}/env/bin:/usr/bin:/bin` },
      });
      expect(verdicts(run.students.a)).toEqual(['passed']);
    });
  },
);
