import { expect, test } from 'vitest';
import { folder } from '../../support/nim.js';
import { warmNim } from '../../support/warm.js';

test('failures that differ only in tabs name the option once, each at the line of its text', async () => {
  const quoted = [1, 2, 3, 4, 5, 6, 7].map((name) => `  - { name: ${name}, expect: "x\\nx\\na b\\n" }\n`).join('');
  const others =
    '  - name: block\n    expect: |\n      x\n      y\n  - name: folded\n    expect: >\n      x\n\n      y\n';
  const cwd = folder({ 'spec.yaml': `program: printf 'x\\nx\\na\\tb\\n'\ncases:\n${quoted}${others}` });
  const { stdout } = await warmNim(['test', 'spec.yaml'], { cwd });
  expect(stdout.match(/.*compare:.*/g)).toEqual([
    '7 cases differ only in layout. If that should not count, add "compare: { spaces: collapse }".',
  ]);
  expect(stdout.match(/The spacing differs/g)).toHaveLength(7);
  expect(stdout.match(/(?<=Expected text: ).*/g)).toEqual(['spec.yaml:3', 'spec.yaml:13', 'spec.yaml:15']);
});
