import { expect, test } from 'vitest';
import { kitOf } from '../support/kits.js';
import { read, write } from '../support/nim.js';

test("checks on the source run in a kit, and pass over the kit's own tool", async () => {
  const spec = {
    submission: { files: ['*.py'], run: 'python3 main.py' },
    cases: [
      { name: 'upper', transcript: 'a/Out.txt' },
      { name: 'lower', transcript: 'b/out.txt' },
    ],
    checks: [{ name: 'No exec', 'forbid-calls': ['exec'], points: 1 }],
  };
  const { kit, names, sh } = await kitOf({ 'spec.yaml': spec, 'a/Out.txt': '1\n', 'b/out.txt': '1\n' });
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(names.length);
  write(kit, { 'main.py': 'print(1)\n' });
  expect((await sh('node nim-check .')).stdout).toContain('Score: 3/3');
});

test('the guide of a kit with calls explains their signs', async () => {
  const spec = { submission: { files: ['lab.py'] }, cases: [{ name: 'one', calls: '>>> one()\n=> 1\n' }] };
  const { kit } = await kitOf({ 'spec.yaml': spec });
  expect(read(kit, 'README.txt')).toContain('">>>" marks a call');
});
