import { statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ATTACK, closeBrowser, openPage, urlOf } from '../support/browser.js';
import { afterGiving, checkFiles } from '../support/check-page.js';
import { expectSameVerdicts, exportLab, LEFT_OUT, withDouble } from '../support/check-page-lab.js';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

afterAll(closeBrowser);

let cwd;
let exported;
beforeAll(async () => {
  ({ cwd, exported } = await exportLab(['wrong', 'notebook', 'namesake']));
}, 600_000);

test('the export names what the page cannot check, and puts in nothing secret', () => {
  expect(exported.stdout, exported.stderr).toContain('Wrote check.html.');
  expect([...exported.stderr.matchAll(/The page cannot check "(\w+)"/g)].map(([, name]) => name)).toEqual(LEFT_OUT);
  expect(exported.stderr).toContain('Its Python has no threads');
  expect(statSync(join(cwd, 'check.html')).size).toBeLessThan(12e6);
  const [, packed] = /id="contents">([^<]*)/.exec(read(cwd, 'check.html'));
  const json = gunzipSync(Buffer.from(packed, 'base64')).toString();
  const { files, licences } = JSON.parse(json);
  const all = json + Object.values(files).map((each) => Buffer.from(each, 'base64'));
  for (const secret of ['HIDDEN-', 'test_unseen', '987654', '1975308', 'REFERENCE-ONLY', cwd, 'nim-scratch']) {
    expect(all).not.toContain(secret);
  }
  expect(all).toContain('def test_one');
  const texts = [
    'Exhibit B',
    'PSF hereby',
    'Makoto Matsumoto',
    'Emscripten authors',
    'Julian R Seward',
    'Jason Miller',
  ];
  expect(texts.filter((text) => !licences.includes(text))).toEqual([]);
  // A package that ships no notice needs one of ours.
  expect([...licences.matchAll(/^(\S+) \(.*\)\n\n----/gm)].map(([, name]) => name)).toEqual(['saxes']);
});

test("the page's verdicts, points and causes are the command line's, and it loads nothing", async (context) => {
  const { page, events } = await openPage(context, urlOf(cwd, 'check.html'));
  const { wrong } = await expectSameVerdicts(page, cwd);
  expect(wrong.badges).toMatchObject({ dialogue: 'wrong output', seed: 'crashed', system: 'passed' });
  expect(wrong.causes).toEqual([expect.stringContaining('lab.py:21: It uses an index that is out of range.')]);
  const named = await page.locator('main > .note li').allTextContents();
  expect(named.map((line) => line.split(':')[0])).toEqual(LEFT_OUT);
  expect(events.filter((each) => !each.startsWith('blob:'))).toEqual([]);
});

test("a limit of the page is never the student's failure", async (context) => {
  const { page } = await openPage(context, urlOf(cwd, 'check.html'));
  const lab = withDouble('import numpy; return 2 * n')
    .replace('import random', 'import os, random; os.system("cls")')
    .replace('import getpass', 'import getpass, signal; signal.alarm(0)')
    .replace('import gzip,', 'len(range(10 ** 10)); import gzip,')
    .replace('sys.exit("é")', 'import signal; signal.alarn(0)');
  const { badges, status } = await checkFiles(page, { 'lab.py': lab });
  expect(badges).toMatchObject({ dialogue: 'error', calls: 'error', unittest: 'error', seed: 'error', file: 'passed' });
  expect(badges).toMatchObject({ password: 'error', system: 'error', pipe: 'wrong output' });
  expect(status).toContain('This page could not check 7 cases');
  expect(status).not.toContain('Score');
  expect(await page.textContent('#student')).toContain('Its Python has no module "numpy".');
  const unused = await checkFiles(page, { 'lab.py': `import numpy\n${withDouble('return n')}` });
  expect(unused.badges).toMatchObject({ dialogue: 'error', calls: 'wrong output', unittest: 'wrong output' });
  expect((await checkFiles(page, { 'lab.zip': 'PK' })).status).toBe(
    '"lab.zip" is a zip. Unpack it, and choose the files that are in it.',
  );
});

test('by keyboard on a phone, a student pastes code, types to it and replays a case', async (context) => {
  const options = { viewport: { width: 375, height: 700 }, colorScheme: 'dark' };
  const { page } = await openPage(context, urlOf(cwd, 'check.html'), options);
  const { keyboard } = page;
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await page.getByLabel('Choose files').waitFor();
  await press('Tab', 'Tab', 'Tab', 'Enter', 'Tab');
  await keyboard.insertText('import random\nn = random.random()\nprint(n, input("What? "))\nprint(n, input("n? "))\n');
  expect((await afterGiving(page, () => press('Tab', 'Enter'))).badges.dialogue).toBe('wrong output');

  await press('Tab', 'Enter');
  const [own, replay] = await page.locator('.console').all();
  await own.getByText('waits for input').waitFor();
  await keyboard.type(`${ATTACK}\n`);
  await own.getByRole('log').getByText('n?').waitFor();
  const [drawn] = /0\.\d+/.exec(await own.getByRole('log').textContent());
  await keyboard.type('é\n');
  await own.getByText('Your program has ended.').waitFor();
  // The program was run anew for each answer, and must have drawn the same number.
  expect(await own.getByRole('log').textContent()).toBe(`What? ${ATTACK}\n${drawn} ${ATTACK}\nn? é\n${drawn} é\n`);

  await replay.getByRole('button').press('Enter');
  for (const number of [1, 2]) {
    await replay.getByText(`Input ${number} of 2 is ready.`).waitFor();
    await press('Enter');
  }
  await replay.getByText('Your program has ended.').waitFor();
  expect(await replay.locator('kbd').allTextContents()).toEqual(['double', '2']);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test('a dropped or chosen folder is checked, and a preview with no scripts says what to do', async (context) => {
  const { page } = await openPage(context, urlOf(cwd, 'check.html'));
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(cwd, 'class/namesake')], dragOperationsMask: 1 };
  const { status } = await afterGiving(page, async () => {
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 50, y: 50, data });
    }
  });
  expect(status).toMatch(/^12 of 12 cases passed\. Score: 13\/13\.Not run here: 2 hidden cases/);
  const chosen = await afterGiving(page, () =>
    page.getByLabel('Choose a folder').setInputFiles(join(cwd, 'class/namesake')),
  );
  expect(chosen.status).toMatch(/^12 of 12 .*: (lab|queue)\.py, (lab|queue)\.py$/);
  const preview = await openPage(context, urlOf(cwd, 'check.html'), { javaScriptEnabled: false });
  expect(await preview.page.textContent('main')).toContain('Download this file');
});

test('a student whose case lasts is told to look for an endless loop', async (context) => {
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['lab.py'], run: 'python3 lab.py' },
      limits: { time: '60s' },
      cases: [{ name: 'a', expect: 'done' }],
    },
  });
  await warmNim(['export', 'page', 'spec.yaml'], { cwd });
  const { page } = await openPage(context, urlOf(cwd, 'check.html'));
  const file = { name: 'lab.py', mimeType: 'text/plain', buffer: Buffer.from('while True: pass') };
  await page.getByLabel('Choose files').setInputFiles(file);
  const status = page.locator('#status', { hasText: 'loop that never ends' });
  expect(await status.textContent()).toMatch(/^Running case 1 of 1: a\. This is taking long/);
});
