import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import * as library from 'nim-grader';
import { beforeAll, expect, test } from 'vitest';
import { ROOT, read, write } from '../support/nim.js';
import { copyOf } from './stored.js';

let cwd;
let compiled;

beforeAll(async () => {
  cwd = write(copyOf('course'), {
    'package.json': '{ "type": "module" }',
    'user.ts': read(ROOT, 'test/release/library-user.ts'),
    'node_modules/': '',
    // Without skipLibCheck, a declaration that no longer resolves is an error and not a silent `any`.
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        target: 'ES2023',
        lib: ['ES2023'],
        module: 'NodeNext',
        types: ['node'],
        typeRoots: [join(ROOT, 'node_modules/@types')],
      },
      files: ['user.ts'],
    }),
    'run.js': "import { main } from './user.js'; console.log(JSON.stringify(await main()));",
  });
  symlinkSync(ROOT, join(cwd, 'node_modules/nim-grader'));
  compiled = await execa(join(ROOT, 'node_modules/.bin/tsc'), { cwd, reject: false, all: true });
});

test.each(['loadSpec', 'replay', 'grade', 'compare', 'explain', 'UserError'])('exports %s', (name) => {
  expect(library).toHaveProperty(name, expect.any(Function));
});

test('a strict TypeScript program written against format 1 still type-checks', () => {
  expect(compiled.exitCode, compiled.all).toBe(0);
});

test('that program still runs', async () => {
  const { stdout } = await execa(process.execPath, ['run.js'], { cwd });
  expect(JSON.parse(stdout)).toEqual({
    submitted: ['right'],
    chosen: ['five'],
    scores: [12, 6.5, 3.5, null, 11.5, null, 4, null],
    progress: [1, 1],
    explains: true,
    lenient: true,
    mismatch: {
      agreedLines: 1,
      expectedLine: 2,
      differences: [{ expected: { line: 2, text: 'b' }, actual: { line: 2, text: 'c' } }],
    },
    refusals: ['UserError', 'UserError'],
  });
});
