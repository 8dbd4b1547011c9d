import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copyOf } from '../release/stored.js';
import { nim, read, until, write } from '../support/nim.js';

function reviewWith(context, cwd, browser) {
  const server = nim(['review'], { cwd, env: { BROWSER: join(cwd, browser) } });
  context.onTestFinished(() => void server.kill('SIGKILL'));
  return server;
}

test('the browser gets an address that leads to the page, and outlives the server', async (context) => {
  const browser = '#!/bin/sh\necho "$$ $1" > draft; mv draft opened; exec sleep 60\n';
  const cwd = write(copyOf('course'), { browser });
  const server = reviewWith(context, cwd, 'browser');
  await until(() => existsSync(join(cwd, 'opened')));
  const [pid, url] = read(cwd, 'opened').trim().split(' ');
  context.onTestFinished(() => void process.kill(Number(pid)));
  const page = await fetch(url);
  server.kill('SIGINT');
  expect(await server).toMatchObject({ exitCode: 0, stdout: `${page.url}\n` });
  expect(() => process.kill(Number(pid), 0)).not.toThrow();
});

test('with no browser, the teacher is told to open the address', async (context) => {
  const server = reviewWith(context, copyOf('course'), 'absent');
  server.stderr.on('data', (text) => text.includes('No browser') && server.kill('SIGINT'));
  expect(await server).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Open the address yourself.') });
});
