import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { linesOf, textOf } from '../../../src/base/text/transcript.ts';
import { matches } from '../../../src/compare/compare.ts';
import { expectation } from '../../../src/compare/match.ts';
import { DEFAULT_COMPARE } from '../../../src/compare/options.ts';
import { escapeLine } from '../../../src/compare/pattern.ts';
import { parseSpec } from '../../../src/spec/load.ts';
import { editPage } from '../../../src/spec/pages/edit.ts';
import { folder } from '../../support/nim.js';
import { block, tested } from '../../support/pages.js';
import { warmNim } from '../../support/warm.js';

const stepsOf = (page) => parseSpec(page, '/page.md').cases[0]?.steps ?? [];
const commandsOf = (page) => stepsOf(page).map(({ run }) => run);

describe('reading', () => {
  test('takes only the commands of console blocks that a reader sees', () => {
    const page = [
      block('$ rm -rf no', 'sh'),
      block('$ rm -rf no', 'console skip'),
      `\`\`\`\`markdown\n${block('$ rm -rf no')}\`\`\`\`\n`,
      `<!--\n${block('$ rm -rf no')}-->\n`,
      '    $ rm -rf no\n',
      '<!-- before: unseen -->\n',
      block('# a remark\n$ one \\\n  two\n$ if a\n> then b\nout\n> output too\n\n# about the next\n$ last'),
      '1. In a list:\n\n   ~~~console\n   $ listed\n   ~~~\n',
      block('  $\u00a0indented\n  out'),
      '> ```console\n> $ quoted\n> a\n>\n> b\n> ```\n',
    ].join('');
    expect(commandsOf(page)).toEqual([
      'unseen',
      'one \\\n  two',
      'if a\nthen b',
      'last',
      'listed',
      'indented',
      'quoted',
    ]);
    expect(stepsOf(page).map(({ transcript }) => transcript?.text)).toEqual([
      undefined,
      '',
      'out\n> output too\n',
      '',
      '',
      'out\n',
      'a\n\nb\n',
    ]);
  });

  test('lists its mistakes by their lines', () => {
    expect(() => stepsOf(block('x', 'txt file=../out') + block('$ a\n{{/(/}}'))).toThrow(
      /page.md:1:1: file=..\/out: This leads out[\s\S]*page.md:6:1: \{\{\/\(\/\}\} is not a valid pattern/,
    );
  });

  test('whatever is written as output is read back as that output, and nothing else of the page changes', () => {
    const awkward = ['$ x', '$', '> x', '# x', '...', ' ...', '```', '~~~', '[3]', '{{any}}', '', 'a', 'b', '<!--'];
    const outputs = fc.array(fc.constantFrom(...awkward), { maxLength: 5 });
    const around = (body) => `Above\n\n- ~~~console\n  $ first\n${body}  $ second\n  kept\n  ~~~\nBelow`;
    const update = (page, lines) =>
      editPage(page, 'markdown', [{ expected: stepsOf(page)[0].transcript, text: textOf(lines.map(escapeLine)) }]);
    fc.assert(
      fc.property(outputs, outputs, (earlier, later) => {
        const page = update(update(around(''), earlier), later);
        const [first, second] = stepsOf(page);
        const actual = { transcript: textOf(later), typed: [] };
        expect(matches(expectation(first.transcript.text, DEFAULT_COMPARE), actual), page).toBe(true);
        expect([commandsOf(page), second.transcript.text]).toEqual([['first', 'second'], 'kept\n']);
        expect([...linesOf(page).slice(0, 4), ...linesOf(page).slice(-4)]).toEqual(linesOf(around('')));
      }),
      { seed: 28, numRuns: 300 },
    );
  });
});

describe.concurrent('running', () => {
  test.for([
    ['a wrong answer', '$ printf "N? "; read n; echo $((n * 2))\nN? 4\n9', 'wrong-output', 4],
    ['a question that is not asked', '$ echo 8\nN? 4\n8', 'wrong-output', 3],
    ['a question that is not shown', '$ echo a; printf "N? "; read n || exit 9\na', 'wants-more-input', 3],
    ['output that is not shown', '$ true\n$ echo a', 'wrong-output', 3],
    ['a silent failure', '$ true\n$ false', 'crashed', 3],
    ['a failure after output that is no complaint', '$ echo 3 words; (exit 3)\n3 words', 'crashed', 2],
    ['a failure behind the dots', '$ echo a; echo b; false\na\n...', 'crashed', 2],
    ['another status than is shown', '$ echo a; (exit 2)\na\n[1]', 'crashed', 2],
    ['a missing tool under a pattern', '$ no-such-tool\n{{any}}', 'crashed', 2],
    ['a program that only reads', '$ grep x\na\nb', 'wants-more-input', 2],
    ['a signal', '$ echo a; kill -KILL $$\na', 'crashed', 2],
  ])('fails %s, at its line', async ([, text, verdict, line]) => {
    expect(await tested(block(text))).toMatchObject({ verdict, expectedAt: { file: 'page.md', line } });
  });

  test('passes a failure that the page shows', async () => {
    const page = block('$ echo Sorry; false\nSorry\n$ false\n[1]\n$ (exit 7)\n$ echo $?\n7');
    expect(await tested(page)).toMatchObject({ verdict: 'passed' });
  });

  test('writes a file where it stands, and before a command that needs it', async () => {
    const page = [
      block('$ cat late.txt\nlate\n$ mkdir demo; cd demo'),
      block('first', 'txt file="a b/c.txt"'),
      block('$ cat a*/c.txt\nfirst'),
      block('second', 'txt file="a b/c.txt"'),
      block('$ cat a*/c.txt\nsecond\n$ cd ..; sh tool.sh\nbeside'),
      block('late', 'txt file=late.txt'),
    ].join('');
    expect(await tested(page, { files: { 'tool.sh': 'echo beside' } })).toMatchObject({ verdict: 'passed' });
  });

  test('--update rewrites only what differs, and keeps answers, patterns, dots and line ends', async () => {
    const page = (prompt, sum, extra) =>
      `\ufeff# Title  \n\n${block(
        `$ echo "Job $$ began"; seq 3; printf "Number? "; read n; echo "Sum: $((n + 1))"\nJob {{number}} began\n...\n3   \n${prompt} 41\nSum: ${sum}\n\n$ echo new${extra}`,
      )}Text`.replaceAll('\n', '\r\n');
    const result = await tested(page('Number?', 7, ''), { flags: ['--update'] });
    expect(result).toMatchObject({ verdict: 'passed', page: page('Number?', 42, '\nnew') });
    const reworded = await tested(block('$ printf "Your name: "; read n\nName? Al'), { flags: ['--update'] });
    expect(reworded.page).toBe(block('$ printf "Your name: "; read n\nYour name: Al'));
    const longer = '$ printf "a> "; read n; echo more; printf "b> "; read n';
    const both = await tested(block(`${longer}\nx> 1\ny> q`), { flags: ['--update'] });
    expect(both.page).toBe(block(`${longer}\na> 1\nmore\nb> q`));
  });

  test.each([
    ['beside it', 'sort', {}],
    ['in bin', 'bin/sort', {}],
    ['that package.json names', 'lib/cli.sh', { 'package.json': '{ "bin": { "sort": "lib/cli.sh" } }' }],
    ['that is all of its package', 'lib/cli.sh', { 'package.json': '{ "name": "@our/sort", "bin": "lib/cli.sh" }' }],
  ])('a bare name means the program %s, and not one that is installed', async (_, path, files) => {
    const page = block(
      '$ export PATH="$PATH:/more"\n$ sort\nours\n$ cd /; echo "$(sort) $(basename "$PATH")"\nours more',
    );
    const cwd = folder({ 'a.md': page, [path]: '#!/bin/sh\necho ours; touch "$0.ran"\n', ...files });
    chmodSync(join(cwd, path), 0o755);
    expect((await warmNim(['test', 'a.md'], { cwd })).stdout).toContain('1 of 1 case passed.');
    expect(existsSync(join(cwd, `${path}.ran`))).toBe(false);
  });

  test('says how to reach a program that is not found, and that works', async () => {
    const files = { 'src/tool': '#!/bin/sh\necho ours\n' };
    const { message } = await tested(block('$ tool\nours'), { files });
    const cwd = folder({ 'a.md': `${message.match(/<!--.*-->/)}\n${block('$ tool\nours')}`, ...files });
    chmodSync(join(cwd, 'src/tool'), 0o755);
    expect((await warmNim(['test', 'a.md'], { cwd })).stdout).toContain('1 of 1 case passed.');
  });

  test.each([
    ['$ echo invalid; false\ninvalid', 'passed'],
    ['$ echo invalid; false\ninvalid\n[0]', 'crashed'],
    ['$ echo invalid\ninvalid\n[0]', 'passed'],
    ['$ echo [0]\n[0]', 'passed'],
  ])('[0] is a status only below a complaint: %j', async (text, verdict) => {
    expect((await tested(block(text))).verdict).toBe(verdict);
  });

  test('names the commands that are neither run nor marked to be skipped', async () => {
    const marked = block('$ true') + block('$ false', 'console skip') + block('$ false', 'text file=a');
    expect((await tested(marked)).stderr).toBe('');
    const { stderr } = await tested(`${marked}\n    $ false\n${block('$ false', 'sh')}`);
    expect(stderr).toContain('page.md has 2 commands that nothing checks, from line 11.');
  });

  test('--update names each command that it changed, at the line where that now stands', async () => {
    const cwd = folder({ 'a.md': block('$ seq 2\n$ echo same\nsame\n$ echo new\nold') });
    expect((await warmNim(['test', 'a.md', '--update'], { cwd })).stdout).toContain(
      'in a.md\n  Line 2: seq 2\n  + 1\n  + 2\n  Line 7: echo new\n  - old\n  + new\n',
    );
  });

  test('--update does not record a failure that the page did not show', async () => {
    const result = await tested(block('$ echo oops; false'), { flags: ['--update'] });
    expect(result.page).toBe(block('$ echo oops; false'));
    expect(result.stderr).toMatch(/Line 2: .* end its output with the line \[1\]/);
    expect((await tested(block('$ no-such-tool\ngood'), { flags: ['--update'] })).page).toContain('\ngood\n');
  });

  test('a page is run only where it is named, and only by nim test', async () => {
    const spec = { cases: [{ name: 'a', run: 'true', exit: 0 }] };
    const cwd = folder({
      'specs/a.yaml': spec,
      'specs/a.md': block('$ false'),
      'specs/a.t': '  $ false\n',
      'b.md': 'Prose',
    });
    expect((await warmNim(['test', 'specs', 'b.md'], { cwd })).stdout).toMatch(
      /b.md +skipped +It has no line[\s\S]*1 of 1 case passed/,
    );
    expect((await warmNim(['test', 'b.md'], { cwd })).stderr).toContain('b.md has nothing to run');
    for (const args of [
      ['grade', 'specs/a.md', 'specs'],
      ['record', 'specs/a.md'],
      ['export', 'student', 'specs/a.t'],
    ]) {
      expect(await warmNim(args, { cwd })).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('is a page') });
    }
  });
});
