import { cpSync, renameSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { copyOf } from '../release/stored.js';
import { DOUBLER, folder, read, write } from '../support/nim.js';
import { course, override, regrade, review, soon } from '../support/review.js';
import { warmNim } from '../support/warm.js';

let graded;

beforeAll(async () => {
  graded = await course({
    'class/ann/main.sh': DOUBLER.right,
    'class/two/a/main.sh': DOUBLER.wrong,
    'class/two/b/main.sh': DOUBLER.right,
  });
});

function copy() {
  const cwd = folder();
  cpSync(graded, cwd, { recursive: true });
  return cwd;
}

/** `fetch` would not let a test set Host. */
function ask(url, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    request(url, { headers, method: body ? 'POST' : 'GET' }, (response) => resolve(response.resume()))
      .on('error', reject)
      .end(body);
  });
}

test('it answers only its own page, under the secret, and serves no file but the shown ones', async (context) => {
  const cwd = write(copy(), { 'nim-results/shown/a1.svg': '<svg/>', 'nim-results/shown/b2.bin': '<script>' });
  const { url, post } = await review(context, cwd);
  const { origin, port, hostname } = new URL(url);
  const before = read(cwd, 'nim-results/overrides.csv');
  const edit = JSON.stringify(override(['ann', 'Design'], [], [['5', '']]));
  const json = { 'Content-Type': 'application/json' };
  const statusOf = async (...parts) => (await ask(...parts)).statusCode;

  expect(hostname).toBe('127.0.0.1');
  expect(await statusOf(url, { Host: `localhost:${port}` })).toBe(200);
  for (const refused of [
    [`${origin}/`],
    [`${origin}/${'0'.repeat(32)}/class`],
    [url, { Host: `other.example:${port}` }],
    [`${url}class`, { 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'script' }],
    [`${url}state`, { ...json, Origin: 'http://other.example' }, edit],
    [`${url}state`, { ...json, Origin: 'null' }, edit],
    [`${origin}/state`, json, edit],
  ]) {
    expect(await statusOf(...refused), JSON.stringify(refused)).toBe(403);
  }
  expect(await statusOf(`${url}state`, { 'Content-Type': 'text/plain' }, edit)).toBe(400);
  expect(await statusOf(`${url}state`, json, '{"kind":')).toBe(400);
  for (const path of ['overrides.csv', 'shown/..%2fresults.json', 'shown/none.png']) {
    expect(await statusOf(url + path), path).toBe(404);
  }
  for (const file of ['a1.svg', 'b2.bin']) {
    expect((await ask(`${url}shown/${file}`)).headers).toMatchObject({
      'content-disposition': 'attachment',
      'content-security-policy': expect.stringMatching(/^sandbox;/),
      'x-content-type-options': 'nosniff',
    });
  }
  for (const [key, after] of [
    [['ann', 'Design'], [['lots', '']]],
    [
      ['ann', 'Design'],
      [
        ['1', ''],
        ['2', ''],
      ],
    ],
    [['ann', 'Style'], [['1', '']]],
    [['eve', 'Design'], [['1', '']]],
  ]) {
    expect((await post(override(key, [], after))).status).toBe(409);
  }
  expect(read(cwd, 'nim-results/overrides.csv')).toBe(before);
});

test('a stale tab is refused, a spreadsheet’s older copy is noticed, and kill -9 loses nothing', async (context) => {
  const cwd = copy();
  const old = read(cwd, 'nim-results/overrides.csv');
  const first = await review(context, cwd);
  expect((await first.post(override(['ann', 'Design'], [], [['4', 'Tidy.']]))).status).toBe(200);
  expect(read(cwd, 'nim-results/overrides.csv')).toContain('ann,Design,4,Tidy.');
  const stale = await first.post(override(['ann', 'Design'], [], [['1', '']]));
  expect([stale.status, await stale.text()]).toEqual([409, expect.stringContaining('changed meanwhile')]);

  write(cwd, { 'nim-results/overrides.csv': `${old}ann,total,lots,\r\n` });
  expect((await first.state()).problem).toContain('"lots" is not a value');
  write(cwd, { 'nim-results/overrides.csv': `${old}ann,total,-1,By hand\r\n` });
  expect((await regrade(cwd)).stdout).toContain('ann: overrides.csv differs from what was saved for "Design"');
  const { overwritten, problem } = await first.state();
  expect(problem).toBeUndefined();
  expect((await first.post({ kind: 'edit', edits: overwritten })).status).toBe(200);
  await first.stop('SIGKILL');

  const second = await review(context, cwd);
  expect((await second.state()).overwritten).toEqual([]);
  expect((await second.stop('SIGINT')).exitCode).toBe(0);
  expect(read(cwd, 'nim-results/grades.csv')).toContain('ann,ann,,8,10');
  expect(read(cwd, 'nim-results/feedback/ann.html')).toMatch(/By hand.*Tidy\./s);
});

test('a deduction with no minus, which would set the score, is never offered', async (context) => {
  const cwd = copy();
  const { post, state } = await review(context, cwd);
  const edits = [{ sheet: 'deductions', key: ['Design'], before: [], after: [{ value: '1', comment: 'Untidy' }] }];
  expect((await post({ kind: 'edit', edits })).status).toBe(409);
  write(cwd, { 'nim-results/deductions.csv': 'item,value,comment\nDesign,1,Untidy\n' });
  expect(await state()).toMatchObject({
    problem: expect.stringContaining('deductions.csv:2: "1" is not'),
    entries: [],
  });
  write(cwd, { 'nim-results/deductions.csv': 'item,value,comment\nDesign,-1,Untidy\n' });
  expect((await state()).problem).toBeUndefined();
});

test('with the download gone, a choice is saved, and the page is told what to run', async (context) => {
  const cwd = folder();
  cpSync(join(graded, 'nim-results'), join(cwd, 'nim-results'), { recursive: true });
  renameSync(join(graded, 'class'), join(graded, 'away'));
  context.onTestFinished(() => renameSync(join(graded, 'away'), join(graded, 'class')));
  const { post, state, url } = await review(context, cwd);
  const [, , two] = await (await fetch(`${url}class`)).json();
  expect(two.candidates).toEqual([
    { file: 'a/main.sh', text: DOUBLER.wrong },
    { file: 'b/main.sh', text: DOUBLER.right },
  ]);
  await post(override(['two', '(file)'], [], [['b/main.sh', '']]));
  await soon(async () =>
    expect((await state()).notRegraded.two).toMatch(
      /"class" cannot be found.*nim grade spec\.yaml PATH\/TO\/class --out/,
    ),
  );
  expect(read(cwd, 'nim-results/overrides.csv')).toContain('two,file,b/main.sh');
});

test('a folder of the first release can be edited, and a file chosen in it', async (context) => {
  const cwd = copyOf('course');
  const before = read(cwd, 'nim-results/overrides.csv');
  const { post } = await review(context, cwd, ['--as', 'Jo']);
  await post(override(['cy', '(total)'], [], [['plus 1', '']]));
  await post(override(['dee', '(file)'], [], [['a/main.sh', '']]));
  await soon(() => expect(read(cwd, 'nim-results/grades.csv')).toMatch(/^dee,dee,,\d/m));
  expect(read(cwd, 'nim-results/feedback/cy.html')).toContain('plus 1');
  expect(read(cwd, 'nim-results/overrides.csv').replaceAll('\r', '')).toBe(
    `${before.replaceAll('\r', '').replace('comment\n', 'comment,source,by\n')}cy,total,plus 1,,,Jo\ndee,file,a/main.sh,,,Jo\n`,
  );
});

test('a folder with no results, and a port in use, get a message', async (context) => {
  const { url } = await review(context, graded);
  const taken = await warmNim(['review', '--no-open', '--port', new URL(url).port], { cwd: graded });
  expect([taken.exitCode, taken.stderr]).toEqual([2, expect.stringContaining('it is in use')]);
  const empty = await warmNim(['review', '--no-open'], { cwd: folder() });
  expect([empty.exitCode, empty.stderr]).toEqual([2, expect.stringContaining('Run `nim grade` first')]);
});
