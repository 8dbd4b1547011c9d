import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { need } from '../../support/needs.js';
import { folder, nim, read } from '../../support/nim.js';
import { warmNim } from '../../support/warm.js';

const HOSTILE = '::set-output name=a::b\\n  ::error::x\\nsay ##[error]y <&"]]>\\0\\033[1m\\357\\277\\277 100%%\\n';
const setUp = () =>
  folder({
    'app/specs/b.yaml': {
      name: 'Same',
      cases: [
        { name: 'slow', run: 'sleep 0.3', exit: 0 },
        { name: 'quick', run: 'true', exit: 0 },
      ],
    },
    'app/specs/a.yaml': {
      name: 'Same',
      cases: [
        { name: 'odd, <name>: 1', run: ['printf', `fine\\n${HOSTILE}`], transcript: 'a.txt' },
        { name: 'context', run: ['printf', HOSTILE], contains: 'absent' },
      ],
    },
    'app/specs/a.txt': 'fine\nsecond\n',
  });

test('JUnit XML satisfies an independent parser, with cases in a stable order', async (context) => {
  need(context, 'xmllint');
  const cwd = join(setUp(), 'app');
  const { exitCode, stdout } = await warmNim(['test', 'specs', '--format', 'junit', '--output', 'out/report.xml'], {
    cwd,
  });
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('2 of 4 cases passed')]);
  const query = async (path) => (await execa('xmllint', ['--xpath', path, 'out/report.xml'], { cwd })).stdout;
  expect(
    await query('concat(/testsuites/@tests, /testsuites/@failures, count(//failure[@message]), //testsuite[2]/@name)'),
  ).toBe('422Same (specs/b.yaml)');
  expect(
    await query(
      'concat(//testcase/@name, "|", //testsuite[2]/testcase[1]/@name, "|", //testsuite[2]/testcase[2]/@name)',
    ),
  ).toBe('odd, <name>: 1|slow|quick');
  expect(await query('string((//failure)[2])')).toContain('say ##[error]y <&"]]>⟨U+FFFF⟩ 100%');
});

test.each(['text', 'json', 'junit'])(
  'in GitHub Actions with %s, failures are annotated and output issues no command',
  async (format) => {
    const root = setUp();
    const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: root, GITHUB_STEP_SUMMARY: join(root, 'summary.md') };
    const { all, stdout } = await nim(['test', '--format', format], { cwd: join(root, 'app'), env, all: true });
    const obeyed = all
      .replace(/^::stop-commands::(\S+)\n.*?^::\1::$/gms, '')
      .split('\n')
      .filter((line) => /^\s*::|##\[/.test(line));
    expect(obeyed).toEqual([
      expect.stringMatching(
        /^::error file=app\/specs\/a.txt,line=2,title=odd%2C <name>%3A 1%3A wrong-output::The program printed .*%0Aexpected: second%0A/,
      ),
      expect.stringMatching(/^::error file=app\/specs\/a.yaml,line=\d+,title=context/),
    ]);
    if (format === 'json') expect(JSON.parse(stdout).results).toHaveLength(2);
    expect(read(root, 'summary.md')).toMatch(
      /\| ❌ Same \| 0 of 2 \|.*### Same: odd\\, \\<name\\>.*\n {4}actual +2 │ ::set-output/s,
    );
  },
);
