import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { need } from '../support/needs.js';
import { DOUBLER, folder, NIM_SPEC, ROOT, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const COURSE = {
  'spec.yaml': `# The SECRET answer is in solution/.
name: Doubler
solution: solution
submission: { files: [main.sh], run: sh main.sh }
cases:
  - { name: two, input: ["002"], files: [data/open.txt], transcript: two.txt, hint: Twice. }
  - { name: unseen, hidden: true, points: 2, input: [4321], files: [data/closed.txt], expect: "Number: 4321\\nDouble: 8642", hint: SECRET }
checks:
  - { name: Private, rule: personal-information }
  - { name: Design, manual: true }
`,
  'two.txt': 'Number: 002\nDouble: 4\n',
  'data/open.txt': '',
  'data/closed.txt': 'SECRET',
  'solution/main.sh': `# SECRET\n${DOUBLER.right}`,
};

describe.concurrent('nim export student', () => {
  test('writes visible cases that run, with nothing hidden and no reference', async () => {
    const cwd = folder({ ...COURSE, 'main.sh': DOUBLER.right });
    expect((await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd })).stdout).toContain(
      'nim test spec.yaml --submission PATH/TO/main.sh',
    );
    const kit = join(cwd, 'student-kit');
    const files = readdirSync(kit, { recursive: true }).filter((name) => statSync(join(kit, name)).isFile());
    const own = files.filter((name) => !name.startsWith('nim-check/'));
    expect(own.sort()).toEqual(['README.txt', 'data/open.txt', 'spec.yaml', 'transcripts/two.txt']);
    expect(own.map((name) => read(kit, name)).join()).not.toMatch(/SECRET|4321|unseen|solution/);
    expect((await warmNim(['test', 'spec.yaml', '--submission', '../main.sh'], { cwd: kit })).stdout).toContain(
      '1 of 1 case passed',
    );
    expect((await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd })).stderr).toContain(
      'student-kit is not empty',
    );
  });

  test('keeps the meaning of every key', async () => {
    const cwd = folder({ 'in.txt': 'x', 'start.py': 'pass\n' });
    const cases = [
      {
        name: 'a',
        io: 'pipe',
        input: ['', ' 1.50', 'no'],
        stderr: '',
        expect: '  x\n\n',
        args: ['-v'],
        env: { A: 'b' },
        exit: 3,
        limits: { time: '40s', wall: '30s' },
      },
      {
        name: 'b',
        contains: ['1'],
        writes: { 'out.txt': 'y' },
        files: { 'sub/in.txt': 'in.txt' },
        end: 'waiting',
        'layout-credit': '25%',
        compare: { tolerance: 0.1, prompts: 'ignore' },
      },
      { name: 'c', run: ['make', 'test'], exit: 0, points: 0 },
    ];
    write(cwd, {
      'spec.yaml': {
        submission: { build: 'make', run: './a' },
        starter: 'start.py',
        cases,
        checks: [{ name: 'd', forbid: 'list', penalty: 2 }],
      },
    });
    const meaning = (path) =>
      JSON.stringify(loadSpec(path), (key, value) =>
        /^(?:file|label|line|firstLine|path|program|answers|defaults|inputIsBlock)$/.test(key) ? undefined : value,
      );
    // A kit has no reference to ask, so it states what the reference showed: Nim's ends without ^D.
    for (const [spec, name, learnt] of [
      [join(cwd, 'spec.yaml'), 'spec', {}],
      [NIM_SPEC, 'nim', { endOfInput: false }],
    ]) {
      await warmNim(['export', 'student', '--no-page', spec, '--out', name], { cwd });
      const original = JSON.parse(meaning(spec));
      const expected = { ...original, cases: original.cases.map((each) => ({ ...each, ...learnt })) };
      expect(JSON.parse(meaning(join(cwd, name, `${name}.yaml`)))).toEqual(expected);
    }
  });

  test('refuses a folder of data that takes in the solution', async () => {
    const cwd = folder({ ...COURSE, 'spec.yaml': COURSE['spec.yaml'].replace('data/open.txt', 'solution') });
    expect(await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('students must not see'),
    });
  });
});

describe.concurrent('the zip of nim export gradescope', () => {
  async function unpacked(context, files = COURSE, spec = 'spec.yaml') {
    need(context, 'unzip', 'setpriv', 'curl');
    context.skip(process.getuid() !== 0, 'needs root, as Gradescope has');
    const course = folder(files);
    await warmNim(['export', 'gradescope', spec], { cwd: course });
    const root = folder({
      'results/': '',
      'submission_metadata.json': JSON.stringify({ users: [{ name: 'Zoë Example', sid: '20417' }] }),
    });
    chmodSync(root, 0o755);
    await execa('sh', ['-c', `unzip -q ${course}/autograder.zip -d source && cp source/run_autograder .`], {
      cwd: root,
    });
    // As in a container, root has no right to inspect the processes of others.
    const run = () => execa('setpriv', ['--bounding-set=-sys_ptrace', join(root, 'run_autograder')], { reject: false });
    return { root, run };
  }

  test('carries the emulator, and runs steps in one folder', async (context) => {
    const steps = [
      { input: [{ keys: ['4'] }, { screen: 'Number: 4' }, { keys: ['Enter'] }] },
      { run: 'echo kept > ~/note; ln -s ~/note link' },
      { run: 'cat link', expect: 'kept' },
    ];
    const spec = { ...DOUBLER.spec, cases: [{ name: 'steps', terminal: '20x4', steps }] };
    const { root, run } = await unpacked(context, { 'spec.yaml': spec });
    write(root, { 'submission/main.sh': DOUBLER.right });
    expect(await run()).toMatchObject({ exitCode: 0 });
    expect(JSON.parse(read(root, 'results/results.json')).score).toBe(1);
  });

  test('carries a judge with all that it uses, and keeps back a score that a hidden case decides', async (context) => {
    const cases = [
      { name: 'secret', hidden: true, input: [5], contains: '10' },
      { name: 'judged', input: [2], judge: 'sh ../judges/double.sh' },
      { name: 'bonus', input: [2], contains: '4', needs: ['secret'] },
    ];
    const files = {
      'lab/spec.yaml': { ...DOUBLER.spec, cases },
      'lab/wanted.txt': 'Double: 4\n',
      'judges/double.sh': '. "$(dirname "$0")/has.sh"; has wanted.txt',
      'judges/has.sh': 'has() { grep -qf "$1" "$NIM_ACTUAL"; }',
    };
    const { root, run } = await unpacked(context, files, 'lab/spec.yaml');
    write(root, { 'submission/main.sh': DOUBLER.wrong });
    expect(await run()).toMatchObject({ exitCode: 0 });
    expect(JSON.parse(read(root, 'results/results.json')).tests).toMatchObject([
      { score: 0, visibility: 'after_published' },
      { score: 1, visibility: 'visible' },
      { score: 0, visibility: 'after_published', output: expect.stringContaining('needs "secret"') },
    ]);
  });

  test('runs student code as another user, shut out of the source and results', async (context) => {
    const { root, run } = await unpacked(context);
    const spying = `cat ${root}/source/spec/spec.yaml; echo > ${root}/results/planted; ls ${root}/submission; id -u | grep -x 0`;
    write(root, {
      'submission/main.sh': `# Zoë Example\n{ ${spying}; } 2>/dev/null\nprintf "Number: "; read n; echo "<b>$n"`,
    });
    expect(await run()).toMatchObject({ exitCode: 0, stderr: '' });
    const results = JSON.parse(read(root, 'results/results.json'));
    expect(results).toMatchObject({
      score: 0,
      output_format: 'text',
      tests: [
        {
          name: 'two',
          score: 0,
          max_score: 1,
          status: 'failed',
          visibility: 'visible',
          output: expect.stringMatching(/actual +2 │ <b>002.*Hint: Twice/s),
        },
        { name: 'unseen', output: 'wrong-output', visibility: 'after_published' },
        { name: 'Private', score: 0 },
      ],
    });
    expect(results.tests[0].output).not.toContain('guessed');
    expect(readdirSync(join(root, 'results'))).toEqual(['results.json']);

    await (write(root, { 'submission/main.sh': DOUBLER.right }) && run());
    expect(JSON.parse(read(root, 'results/results.json')).score).toBe(4);
  });

  test('takes the late penalty as a test of its own, but not within an extension', async (context) => {
    const late = { due: '2026-03-09T23:59:00-05:00', penalty: '10%', per: 'day', grace: '10m' };
    const spec = { ...DOUBLER.spec, late, checks: [{ name: 'Design', manual: true }] };
    const { root, run } = await unpacked(context, { 'spec.yaml': spec });
    const resultsWith = async (ownDue) => {
      const metadata = {
        created_at: '2026-03-10T22:10:32.365935-07:00',
        assignment: { due_date: '2026-03-09T21:59:00.000000-07:00' },
        users: [{ name: 'Zoë Example', assignment: { due_date: ownDue } }],
      };
      write(root, { 'submission/main.sh': DOUBLER.right, 'submission_metadata.json': JSON.stringify(metadata) });
      await run();
      return JSON.parse(read(root, 'results/results.json'));
    };
    expect(await resultsWith('2026-03-09T21:59:00.000000-07:00')).toMatchObject({
      score: 2.4,
      tests: [{}, {}, { name: 'Late penalty', score: -0.6, output: expect.stringContaining('2 days: 0.6 off 3') }],
    });
    expect(await resultsWith('2026-03-12T21:59:00.000000-07:00')).toMatchObject({ score: 3, tests: [{}, {}] });
  });

  test('gives no score where it cannot tell', async (context) => {
    const { root, run } = await unpacked(context);
    write(root, { 'submission/a/main.sh': DOUBLER.right, 'submission/b/main.sh': DOUBLER.wrong });
    expect(await run()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('2 different files could be main.sh'),
    });
    expect(existsSync(join(root, 'results/results.json'))).toBe(false);
  });

  test('asks for the very koffi that it was made with, and fails to build if none loads', async (context) => {
    const { root } = await unpacked(context);
    rmSync(join(root, 'source/nim/node_modules/@koromix'), { recursive: true, force: true });
    // This npm succeeds and installs nothing, as the real one does when an optional package cannot be had.
    const prefix = folder({ 'bin/npm': '#!/bin/sh\necho "$@"\n' });
    chmodSync(join(prefix, 'bin/npm'), 0o755);
    const { version } = JSON.parse(read(ROOT, 'node_modules/koffi/package.json'));
    const env = { NODE_PREFIX: prefix, NODE_PATH: '' };
    expect(await execa('bash', [join(root, 'source/setup.sh')], { env, reject: false })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining(` koffi@${version}`),
      stderr: expect.stringContaining('koffi does not load'),
    });
  });

  test('gets a recent Node in place of an old one, and checks its sum', async (context) => {
    const { root } = await unpacked(context);
    const name = `node-v22.0.0-linux-${process.arch}`;
    const site = folder({
      [`${name}/bin/node`]: `#!/bin/sh\nexec ${process.execPath} "$@"\n`,
      'prefix/bin/node': '#!/bin/sh\nexit 1\n',
    });
    await execa('tar', ['-czf', 'node.tar.gz', name], { cwd: site });
    const archive = readFileSync(join(site, 'node.tar.gz'));
    let sum = '0'.repeat(64);
    const server = createServer(({ url }, response) =>
      response.end(url.endsWith('.txt') ? `${sum}  ${name}.tar.gz\n` : archive),
    );
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const env = {
      NODE_PREFIX: join(site, 'prefix'),
      NODE_MIRROR: `http://127.0.0.1:${server.address().port}`,
      no_proxy: '127.0.0.1',
    };
    const setUp = () => execa('bash', [join(root, 'source/setup.sh')], { env, reject: false });
    try {
      expect((await setUp()).exitCode).toBe(1);
      sum = createHash('sha256').update(archive).digest('hex');
      expect(await setUp()).toMatchObject({ exitCode: 0, stdout: JSON.parse(read(ROOT, 'package.json')).version });
    } finally {
      server.close();
    }
  });
});
