import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { logged } from '../support/logged.js';
import { need } from '../support/needs.js';
import { BIN, read, write } from '../support/nim.js';

describe.concurrent('the cache', () => {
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
    expect(stderr).toMatch(/error: Cannot write small\/.*: the disk is full.*\nReused \d+ cached runs/);
    expect(JSON.parse(read(cwd, 'resumed.json'))).toEqual((await regrade()).results);
  });
});
