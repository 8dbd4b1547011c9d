// Run by .ci/wine, which sets Wine up.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { ZipFile } from 'yazl';
import { example, folder, ROOT, read, removeFolders, write } from '../support/nim.js';
import { AWKWARD_FILES, COMMANDS, COURSE, GREEDY, SMALL_COURSE } from './course.js';
import { onLinux, onWindows, startNim, windowsPath, wine } from './systems.js';

const wanted = process.argv.slice(2);
const check = (name, body) => test(name, { skip: !wanted.every((word) => name.includes(word)) }, body);

const TRUSTED = ['--sandbox', 'none'];

after(removeFolders);

describe('with Windows Node and Python under Wine', { concurrency: 2 }, () => {
  check('grade gives the grades that Linux gives', async () => {
    const cwd = folder({ ...COURSE, 'class/awkward.zip': await zipOf(AWKWARD_FILES) });
    await onLinux(['grade', 'lab.yaml', 'class', '--out', 'linux', '--sandbox', 'none'], { cwd });
    const graded = await onWindows(['grade', 'lab.yaml', 'class', '--jobs', '2', ...TRUSTED], { cwd });
    assert.ok(existsSync(join(cwd, 'nim-results/results.json')), graded.output);
    const [expected, actual] = ['linux', 'nim-results'].map((out) => gradesOf(read(cwd, out, 'results.json')));
    assert.deepEqual(actual, expected);
    assert.deepEqual(
      actual.map(({ cases }) => cases.map(({ score }) => score)),
      [
        [1, 1, 2, 1],
        [0, 1, 1, 0],
      ],
    );
    assert.deepEqual(actual[0].cases[0].shown, [true]);
  });

  check('review opens its page and saves a mark, and grade names a file that is held open', async () => {
    const cwd = folder(SMALL_COURSE);
    await onLinux(['grade', 'lab.yaml', 'class', '--sandbox', 'none'], { cwd });
    await review(cwd);
    await holdOpenAndGrade(cwd);
  });

  check('no submission runs unasked', async () => {
    const { status, output } = await onWindows(['grade', 'lab.yaml', 'class'], { cwd: folder(SMALL_COURSE) });
    assert.equal(status, 2, output);
    assert.match(output, /There is no sandbox.*\s+Run `wsl --install`/);
  });

  check('the lock', () => lockAndGrade(folder(SMALL_COURSE)));

  check('with koffi, memory is limited and no process is left behind', async () => {
    const cwd = folder(GREEDY);
    // Each case has its own copy of the folder, so the file that the child holds lies elsewhere.
    const env = { NODE_PATH: windowsPath(process.env.WINDOWS_PACKAGES), HELD: windowsPath(join(folder(), 'held')) };
    const { output } = await onWindows(['test', 'greedy.yaml', '--jobs', '1'], { cwd, env });
    assert.match(output, /leaves a child +passed/);
    assert.match(output, /finds it gone +passed/);
    assert.match(output, /grows +out-of-memory/);
  });

  check('a failure after system("pause") is put to the teacher', async () => {
    const cwd = folder({ ...SMALL_COURSE, 'class/ann/lab.py': 'import os\nprint(1)\nos.system("pause")\n' });
    await onWindows(['grade', 'lab.yaml', 'class', ...TRUSTED], { cwd });
    const [{ review }] = JSON.parse(read(cwd, 'nim-results/results.json')).results;
    assert.match(JSON.stringify(review), /lab\.py:3: On Windows/);
  });

  check('play', async () => {
    const input = '1\n1\n3\n1\n3\n1\n2\n2\n2\n0\n';
    const expected = await onLinux(['play'], { input });
    assert.match(expected.output, /Pile 1/);
    assert.deepEqual(await onWindows(['play'], { input }), expected);
  });

  check('init and test, with no `--` and a broken Python first on PATH', async () => {
    const cwd = folder({
      'my work/dou ble.py': 'print(int(input("N? ")) * 2)\n',
      'stub/python3.bat': '@exit /b 9009\r\n',
    });
    const env = { WINEPATH: `${windowsPath(join(cwd, 'stub'))};${process.env.WINEPATH}` };
    const started = await onWindows(['init', 'my lab.yaml', 'python.exe', 'my work\\dou ble.py'], { cwd, env });
    assert.match(started.output, /record "my lab\.yaml"/);
    const spec = read(cwd, 'my lab.yaml');
    assert.match(spec, /^program: python3 'my work\/dou ble\.py'$/m);
    write(cwd, { 'my lab.yaml': spec.replace('cases: []', 'cases: [{ name: four, input: [4], expect: "N? 4\\n8" }]') });
    const tested = await onWindows(['test', 'my lab.yaml', 'python3', '-B', 'my work\\dou ble.py'], { cwd, env });
    assert.match(tested.output, /1 of 1 case passed/);
    assert.match((await onLinux(['test', 'my lab.yaml'], { cwd })).output, /1 of 1 case passed/);
  });

  check('commands mean what they mean on Linux, or are refused', async () => {
    const posix = { cases: [{ name: 'a loop', run: 'for n in 1; do echo $n; done', expect: '1\n' }] };
    const cwd = folder({ ...COMMANDS, 'posix.yaml': posix });
    const args = ['test', 'commands.yaml', 'posix.yaml', '--jobs', '2', '--format', 'json', '--output'];
    await onLinux([...args, 'linux.json'], { cwd });
    const { output } = await onWindows([...args, 'windows.json'], { cwd });
    assert.ok(existsSync(join(cwd, 'windows.json')), output);
    const [expected, actual] = ['linux.json', 'windows.json'].map((name) => gradesOf(read(cwd, name)));
    assert.deepEqual(actual[0], expected[0], output);
    assert.equal(actual[0].score, 6);
    assert.equal(actual[1].cases[0].verdict, 'error');
    assert.match(output, /needs a POSIX shell/);
  });

  check('a student kit made on Linux runs, and so does its "Run it again" line', async () => {
    const cwd = join(folder(), 'my kit');
    await onLinux(['export', 'student', 'builtin:nim', '--out', cwd]);
    write(cwd, { 'my work/proj02.py': example('wrong-pile-named') });
    const { output } = await wine(['node', 'nim-check', 'my work\\proj02.py'], { cwd }).ended;
    const expected = await onLinux(['test', 'nim.yaml', '--submission', 'my work'], { cwd });
    const summary = /\d of 4 cases passed\. Score: .*/;
    assert.equal(summary.exec(output)?.[0], summary.exec(expected.output)[0], output);
    assert.doesNotMatch(output, /warning/);

    const [, name, line] = /── (.*): wrong-output[\s\S]*?Run it again: (.*)/.exec(output);
    writeFileSync(join(cwd, 'again.bat'), `@${line}\r\n`);
    const again = await wine(['cmd', '/c', 'again.bat'], { cwd }).ended;
    assert.match(again.output, new RegExp(`── ${name}: wrong-output[^]*0 of 1 case passed`));
  });

  check('doctor', async () => {
    const { status, output } = await onWindows(['doctor'], { cwd: ROOT });
    assert.equal(status, 0, output);
  });
});

/** Like Excel, it lets others read the file that it has open, and not replace it. */
async function holdOpenAndGrade(cwd) {
  const hold = 'fs.openSync("nim-results/grades.csv"); console.log("held"); setInterval(() => {}, 1000)';
  const excel = wine(['node', '-e', hold], { cwd });
  try {
    await excel.printed(/held/);
    const { status, output } = await onWindows(['grade', 'lab.yaml', 'class', ...TRUSTED], { cwd });
    assert.equal(status, 2, output);
    assert.match(output, /Cannot write nim-results\\grades\.csv: it is open in another program, such as Excel/);
    assert.ok(!readdirSync(join(cwd, 'nim-results')).some((name) => name.endsWith('.nim-draft')));
  } finally {
    await excel.stop();
  }
}

/** A run that is under way keeps others out, and one that was killed does not. */
async function lockAndGrade(cwd) {
  const slow = { submission: { files: ['lab.py'], run: 'python3 -c "import time; time.sleep(60)"' } };
  write(cwd, { 'slow.yaml': { ...slow, cases: [{ name: 'slow', io: 'pipe', limits: { time: '60s' }, expect: '' }] } });
  const first = startNim(['grade', 'slow.yaml', 'class', '--out', 'locked', '--jobs', '1', ...TRUSTED], { cwd });
  const state = join(cwd, 'locked/.nim');
  const locks = () => (existsSync(state) ? readdirSync(state).filter((name) => name.startsWith('lock-')) : []);
  const second = () =>
    onWindows(['grade', 'slow.yaml', 'class', '--out', 'locked', '--only', 'nobody', ...TRUSTED], { cwd });
  try {
    await soon(() => locks().length > 0);
    assert.match((await second()).output, /Another run/);
  } finally {
    await first.stop();
  }
  assert.equal(locks().length, 1);
  assert.doesNotMatch((await second()).output, /Another run/);
  assert.deepEqual(locks(), []);
}

async function review(cwd) {
  // In place of a browser, Windows is to open addresses with a script that notes them.
  write(cwd, { opened: '', 'browser.cjs': `require('fs').writeFileSync(__dirname + '/opened', process.argv[2]);` });
  const opener = `node.exe ${windowsPath(join(cwd, 'browser.cjs'))} %1`;
  await wine(['reg', 'add', 'HKCR\\http\\shell\\open\\command', '/ve', '/d', opener, '/f']).ended;
  const server = startNim(['review'], { cwd, env: { BROWSER: undefined } });
  try {
    const url = await server.printed(/http:\S+\/(?=\n)/);
    await soon(() => read(cwd, 'opened') !== '');
    assert.match(await (await fetch(read(cwd, 'opened'))).text(), /<title>Lab: review/);
    const { revision } = await (await fetch(`${url}state?since=0`)).json();
    const edit = { sheet: 'overrides', key: ['ann', 'Design'], before: [], after: [{ value: '4' }] };
    const reply = await fetch(`${url}state?since=${revision}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ kind: 'edit', edits: [edit] }),
    });
    assert.equal(reply.status, 200, await reply.text());
    await soon(() => gradesOf(read(cwd, 'nim-results/results.json'))[0].score === 5);
  } finally {
    await server.stop();
  }
}

async function soon(isSo) {
  for (let tries = 0; !isSo(); tries++) {
    assert.ok(tries < 600, `A minute later, this is still false: ${isSo}`);
    await sleep(100);
  }
}

function gradesOf(json) {
  return JSON.parse(json).results.map(({ submission, score, cases, checks }) => ({
    id: submission?.id,
    score,
    cases: cases.map(({ name, verdict, score, parts, shown }) => ({
      name,
      score,
      verdict,
      parts,
      shown: shown?.map((each) => 'file' in each),
    })),
    checks: checks?.map(({ name, score }) => ({ name, score })),
  }));
}

function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, text] of Object.entries(files)) {
    zip.addBuffer(Buffer.from(text), name);
  }
  zip.end();
  return buffer(zip.outputStream);
}
