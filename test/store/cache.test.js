import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { classOf, scores } from '../support/classes.js';
import { need } from '../support/needs.js';
import { BIN, DOUBLER, folder, grade, nim, read, until, write } from '../support/nim.js';

describe.concurrent('the cache', () => {
  /** A class whose programs log each run, and wait while a file `hold` is there. */
  function logged({ count = 3, ownTmp = false } = {}) {
    const cwd = folder();
    const source = (id) =>
      `echo ${id} >> ${cwd}/runs; while [ ${id} = s2 ] && [ -e ${cwd}/hold ]; do sleep 0.05; done; ${id === 's1' ? DOUBLER.wrong : DOUBLER.right}`;
    write(cwd, {
      'spec.yaml': DOUBLER.spec,
      runs: '',
      'tmp/': '',
      ...Object.fromEntries(Array.from({ length: count }, (_, n) => [`class/s${n}/main.sh`, source(`s${n}`)])),
    });
    const flags = ['--sandbox', 'none', '--jobs', '1'];
    const options = ownTmp ? { env: { TMPDIR: join(cwd, 'tmp') } } : {};
    const regrade = async (...args) => {
      write(cwd, { runs: '' });
      return {
        ...(await grade(cwd, [...flags, ...args], options)),
        ran: read(cwd, 'runs').replaceAll('\n', ' ').trim(),
      };
    };
    const startHeld = async () => {
      write(cwd, { hold: '' });
      const running = nim(['grade', 'spec.yaml', 'class', ...flags], { cwd, ...options });
      await until(() => read(cwd, 'runs').includes('s2'));
      return { running, release: () => execa('rm', [join(cwd, 'hold')]) };
    };
    return { cwd, regrade, startHeld };
  }

  test('redoes only what changed', async () => {
    const { cwd, regrade } = logged();
    const first = await regrade();
    expect(first.ran).toBe('s0 s0 s1 s1 s2 s2');
    expect(await regrade()).toMatchObject({ ran: '', results: first.results });

    appendFileSync(join(cwd, 'class/s1/main.sh'), '# edited\n');
    expect((await regrade()).ran).toBe('s1 s1');
    const [two, five] = DOUBLER.spec.cases;
    write(cwd, {
      'spec.yaml': {
        ...DOUBLER.spec,
        cases: [
          { ...two, points: 7 },
          { ...five, files: ['data'] },
        ],
      },
      data: '1',
    });
    expect(await regrade()).toMatchObject({ ran: 's0 s1 s2', students: { s0: { score: 9 } } });
    write(cwd, { data: '2' });
    expect((await regrade()).ran).toBe('s0 s1 s2');
    expect((await regrade('--fresh')).ran).toBe(first.ran);
  });

  test('is not reused under another version of the interpreter', async () => {
    const cwd = classOf({ a: '' }, { submission: { run: 'lang' }, cases: [{ name: 'a', expect: '1' }] });
    const under = (version) =>
      grade(write(cwd, { 'bin/lang': `#!/bin/sh\necho ${version}` }), [], {
        env: { PATH: `${cwd}/bin:/usr/bin:/bin` },
      });
    const verdictUnder = async (version) => (await under(version)).students.a.cases[0].verdict;
    expect([await verdictUnder(1), await verdictUnder(2)]).toEqual(['passed', 'wrong-output']);
  });

  test('with --only regrades one student and keeps the rest', async () => {
    const { cwd, regrade } = logged();
    await regrade();
    write(cwd, { 'class/s0/main.sh': 'exit 1', 'class/s1/main.sh': read(cwd, 'class/s2/main.sh') });
    expect(scores(await regrade('--only', 's1'))).toEqual({ s0: 3, s1: 3, s2: 3 });
    expect((await regrade('--only', 's2')).ran).toBe('s2 s2');
    write(cwd, { 'spec.yaml': { ...DOUBLER.spec, compare: { spaces: 'ignore' } } });
    expect((await regrade('--only', 's2')).stderr).toContain('The spec has changed');
    expect(await regrade('--only', 'nobody')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('There is no student "nobody"'),
    });
  });

  test.each(['SIGKILL', 'SIGINT'])('carries on after %s, to the same results', async (signal) => {
    const { cwd, regrade, startHeld } = logged({ ownTmp: true });
    const { running, release } = await startHeld();
    running.kill(signal);
    await running;
    await release();
    const resumed = await regrade();
    expect([resumed.ran, readdirSync(join(cwd, 'tmp'))]).toEqual(['s2 s2', []]);
    expect(resumed.results).toEqual((await regrade('--fresh')).results);
  });

  test('carries on after a full disk, to the same results', async (context) => {
    need(context, 'bubblewrap');
    const { cwd, regrade } = logged({ count: 40 });
    // A small disk of the test's own, of which a file takes up most until the first run has failed.
    const command = `"$0" ${BIN} grade spec.yaml class --sandbox none --out small`;
    const script = `head -c 1036288 /dev/zero > small/filler; ${command}; echo "status $?"; rm small/filler; ${command} && cp small/results.json resumed.json`;
    write(cwd, { 'small/': '' });
    const { stdout, stderr } = await execa(
      'bwrap',
      [
        '--dev-bind',
        '/',
        '/',
        '--size',
        '1048576',
        '--tmpfs',
        join(cwd, 'small'),
        'sh',
        '-c',
        script,
        process.execPath,
      ],
      { cwd },
    );
    expect(stdout).toMatch(/^status 2\n/);
    // A busy machine takes long enough for progress to be logged.
    expect(stderr.replace(/^Grading \d+\/\d+\n/gm, '')).toMatch(
      /error: Cannot write small\/.*: the disk is full.*\nReused \d+ cached runs/,
    );
    expect(JSON.parse(read(cwd, 'resumed.json'))).toEqual((await regrade()).results);
  });

  test('is not touched by a second run on the same folder', async () => {
    const { regrade, startHeld } = logged();
    const { running, release } = await startHeld();
    expect(await regrade()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/Another run \(process \d+\) is using nim-results/),
    });
    await release();
    expect((await running).exitCode).toBe(0);
  });

  test('never replaces or deletes a file that it did not write', async () => {
    const { cwd, regrade } = logged();
    write(cwd, { 'nim-results/grades.csv': 'mine' });
    expect((await regrade()).stderr).toContain('nim-results/grades.csv was not written by nim');
    expect(read(cwd, 'nim-results/grades.csv')).toBe('mine');

    write(cwd, { 'out/feedback/mine.html': 'mine' });
    await regrade('--out', 'out');
    await regrade('--out', 'out', '--fresh');
    expect(statSync(join(cwd, 'out/feedback/mine.html')).size).toBe(4);
  });
});
