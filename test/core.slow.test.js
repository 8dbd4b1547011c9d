import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import * as treeSitter from 'web-tree-sitter';
import { languageOf } from '../src/languages/index.ts';
import { loadParser } from '../src/languages/load-parser.ts';
import { resultsOf } from '../src/replay/replay-spec.ts';
import { loadSpec } from '../src/spec/load.ts';
import { closeBrowser, openPage, urlOf } from './support/browser.js';
import { checkWork } from './support/core.js';
import { folder, ROOT } from './support/nim.js';

afterAll(closeBrowser);

const SPEC = {
  name: 'Lab',
  submission: { files: ['main.py'], run: 'python3 main.py' },
  cases: [
    { name: 'right', input: [2], expect: 'n? 2\n{{number}}\n' },
    { name: 'layout', input: [2], expect: 'n? 2\nDouble: 4\n' },
    { name: 'crash', input: [2], expect: 'n? 2\n4\n' },
    { name: 'asleep', expect: 'done\n' },
    { name: 'signal', expect: '', exit: 139 },
    { name: 'file', io: 'pipe', transcript: 'menu.txt', writes: { 'out.bin': { file: 'out.bin' } } },
    { name: 'binary', io: 'pipe', transcript: 'out.bin' },
    { name: 'calls', calls: '>>> double(2)\n=> 4\n>>> double(3)\n=> 6\n' },
    { name: 'junit', run: 'pytest', junit: 'report.xml' },
    { name: 'steps', steps: [{ run: 'echo a', expect: 'a\n' }] },
  ],
  checks: [
    { name: 'No loops', points: 1, forbid: ['while'] },
    { name: 'No eval', points: 1, query: '; é\n((identifier) @name (#eq? @name "eval"))\n(lambda)' },
    { name: 'Short lines', points: 1, rule: 'line-length', files: ['*.py'] },
  ],
};
const BINARY = '\0\x01\x02\udcff';
const typed = [{ text: '2', line: 1, column: 3 }];
const ran = (transcript, rest) => [
  { transcript, typed: [], ending: { kind: 'exited', status: 0 }, guessed: false, written: {}, ...rest },
];
const RUNS = {
  right: ran('n? 2\n4\n', { typed }),
  layout: ran('n? 2\ndouble:  4\n', { typed }),
  crash: ran('n? 2\nTraceback (most recent call last):\nMemoryError\n', {
    typed,
    ending: { kind: 'exited', status: 1 },
  }),
  asleep: ran('', { ending: { kind: 'timed-out', clock: 'wall' } }),
  signal: ran('', { ending: { kind: 'signalled', signal: 'SIGSEGV', status: 139 } }),
  file: ran('5 €\n', { written: { 'out.bin': '\0\x01\x03\udcff' } }),
  binary: ran('', { verbatim: { stdout: BINARY, stderr: '' } }),
  calls: ran('\nT begin 0\n\nT returned 4\n\nT begin 1\n\nT returned 5\n', { token: 'T' }),
  junit: ran('', { written: { 'report.xml': '<testsuite><testcase name="é"/></testsuite>' } }),
  steps: ran('a\n'),
};

const wasmOf = (name) => readFileSync(join(ROOT, 'dist', name));

/** It fails on any import of one of Node's modules, whether ours or a package's. */
async function bundle() {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'test/support/core.js')],
    bundle: true,
    platform: 'browser',
    globalName: 'core',
    write: false,
    logLevel: 'silent',
  });
  return outputFiles[0].text;
}

test('the core bundles for a browser', async () => {
  await expect(bundle()).resolves.toContain('checkWork');
});

test("a browser judges, checks and draws a student's report just as Node does", async (context) => {
  const cwd = folder({
    'spec.yaml': SPEC,
    'menu.txt': Buffer.from('5 \x80\n', 'latin1'),
    'out.bin': Buffer.from([0, 1, 2, 255]),
    'page.html': '<!doctype html><meta charset="utf-8"><script src="core.js"></script>',
    'core.js': await bundle(),
  });
  const spec = loadSpec(join(cwd, 'spec.yaml'));
  const sources = { 'main.py': [...Buffer.from('# caf\xe9\nwhile True:\n    eval(input())\n', 'latin1')] };
  const json = JSON.stringify({ spec, shared: resultsOf(spec, []), runs: RUNS, sources });

  // This starts the runtime, which other tests in this process share.
  await loadParser(languageOf('main.py'));
  const inNode = JSON.parse(await checkWork(JSON.parse(json), treeSitter, wasmOf));
  const { cases, checks, score } = inNode.result;
  expect(Object.fromEntries(cases.map(({ name, verdict }) => [name, verdict]))).toEqual({
    right: 'passed',
    layout: 'wrong-layout',
    crash: 'out-of-memory',
    asleep: 'timed-out',
    signal: 'passed',
    file: 'wrong-output',
    binary: 'passed',
    calls: 'wrong-output',
    junit: 'passed',
    steps: 'passed',
  });
  expect(cases.find(({ name }) => name === 'binary').transcript).toContain('SHA-256 3d1f57c984978ef9…');
  expect(checks.map(({ findings }) => findings.map(({ line }) => line))).toEqual([[2], [3], []]);
  expect(score).toBe(6);
  for (const report of [inNode.html, inNode.feedback, inNode.terminal]) {
    expect(report).toContain('The byte at offset 2 should be 2');
    expect(report).toContain('double(3) returned 5, but should return 6.');
  }

  const { page, events } = await openPage(context, urlOf(cwd, 'page.html'));
  // The parser's runtime asks for Node's modules where it finds Node, so a page loads it apart from the bundle.
  const runtime = readFileSync(join(ROOT, 'node_modules/web-tree-sitter/web-tree-sitter.js'), 'utf8');
  await page.exposeFunction('base64Of', (name) => wasmOf(name).toString('base64'));
  const inBrowser = await page.evaluate(`(async () => {
    const wasmOf = async (name) => Uint8Array.from(atob(await base64Of(name)), (each) => each.charCodeAt(0));
    const treeSitter = await import(URL.createObjectURL(new Blob([${JSON.stringify(runtime)}], { type: 'text/javascript' })));
    await treeSitter.Parser.init({ wasmBinary: await wasmOf('web-tree-sitter.wasm'), locateFile: (name) => name });
    return core.checkWork(${json}, treeSitter, wasmOf);
  })()`);
  expect(JSON.parse(inBrowser)).toEqual(inNode);
  expect(events.filter((each) => !each.startsWith('blob:'))).toEqual([]);
});
