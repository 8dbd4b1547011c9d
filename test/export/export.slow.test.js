import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { unpacked } from '../support/autograder.js';
import { DOUBLER, folder, ROOT, read, write } from '../support/nim.js';

describe.concurrent('the zip of nim export gradescope', () => {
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
