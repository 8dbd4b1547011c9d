import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const update = (cwd, ...args) => warmNim(['test', 'spec.yaml', '--update', ...args], { cwd });

describe.concurrent('nim test --update', () => {
  test('writes what is missing or changed, says so, and leaves every other byte', async () => {
    const spec = (a, b, c, d) =>
      `# top\nprogram:   [echo, hello]\ncases:\n    # first\n    -   name: changed   # name\n        expect: ${a}\n        # after\n        points: 2\n\n    -   name: missing\n        args: [ "you" ]${b}\n    -   {name: flow${c}}\n    -   name: plain\n        expect: ${d}\n    -   {name: passing, expect: "h{{any}}  "}\n    -   {name: file, transcript: new/a.txt}\n# end\n`;
    const cwd = folder({ 'spec.yaml': spec('|  # why\n            old', '', '', 'old # note') });
    const { exitCode, stdout } = await update(cwd);
    expect(read(cwd, 'spec.yaml')).toBe(
      spec(
        '|  # why\n          hello',
        '\n        expect: |\n          hello you',
        ', expect: "hello\\n"',
        '| # note\n          hello',
      ),
    );
    expect([exitCode, read(cwd, 'new/a.txt')]).toEqual([0, 'hello\n']);
    expect(stdout).toMatch(/^Updated "changed" in spec.yaml\n {2}- old\n {2}\+ hello\nRecorded "missing"/);
    expect((await update(cwd)).stdout).toMatch(/^Nothing to update in spec.yaml/);
  });

  test('keeps the encoding and line ends of a file', async () => {
    const saved = (word) =>
      Buffer.from(`\ufeffprogram: echo é\r\ncases:\r\n  - name: a\r\n    expect: |\r\n      ${word}\r\n`, 'utf16le');
    const cwd = folder({ 'spec.yaml': saved('old') });
    await update(cwd);
    expect(readFileSync(join(cwd, 'spec.yaml'))).toEqual(saved('é'));
  });
});
