import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOUBLER, folder, NIM_SPEC, ROOT, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

describe.concurrent('specs/nim.yaml passes 4 of 4 against', () => {
  const passes = async (args, cwd = ROOT) =>
    expect(await warmNim(['test', ...args], { cwd })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('4 of 4 cases passed'),
    });
  test('the engine', () => passes(['specs/nim.yaml']));
  test('the engine, named from anywhere', () => passes(['builtin:nim'], folder()));
});

test('one changed character fails a transcript at that line, as a tutor would put it', async () => {
  const cwd = folder({ 'specs/nim.yaml': read(NIM_SPEC) });
  cpSync(join(ROOT, 'transcripts'), join(cwd, 'transcripts'), { recursive: true });
  write(cwd, { 'transcripts/test-2.txt': read(cwd, 'transcripts/test-2.txt').replace('Pile 2: 4', 'Pile 2: 3') });
  const { stdout, exitCode } = await warmNim(['test'], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout.replace(ROOT, 'ROOT')).toBe(`Nim (specs/nim.yaml)
  ✓ Test 1  passed
  ✗ Test 2  wrong-output
  ✓ Test 3  passed
  ✓ Test 4  passed

── Test 2: wrong-output ──
The program printed "4" where "3" was expected.

              ┊ ⟨5 earlier lines, left out here⟩
            6 │ last stone wins the game.
            7 │ Would you like to play? (0=no, 1=yes) 1⏎
            8 │ Start --> Pile 1: 5 Pile 2: 5
            9 │ Choose a pile (1 or 2): 1⏎
           10 │ Choose stones to remove from pile: 3⏎
           11 │ Player -> Remove 3 stones from pile 1
           12 │ Pile 1: 2 Pile 2: 5
           13 │ Computer -> Remove 1 stones from pile 2
expected   14 │ Pile 1: 2 Pile 2: 3
              │                   ^
actual     14 │ Pile 1: 2 Pile 2: 4
              │                   ^

Typed so far: 1, 1, 3
Expected text: transcripts/test-2.txt:14
Run it again: node ROOT/bin/nim.js test specs/nim.yaml --case 'Test 2'

3 of 4 cases passed.
`);
});

test('makes invisible differences visible', async () => {
  const cases = ['a\\tb', 'a\\302\\240b', 'a  b'].map((text, index) => ({
    name: `${index}`,
    run: ['printf', text],
    expect: 'a b',
  }));
  const { stdout } = await warmNim(['test', 'spec.yaml'], { cwd: folder({ 'spec.yaml': { cases } }) });
  expect(stdout.match(/(?<=actual +1 │ ).*/g)).toEqual(['a⟨tab⟩b', 'a⟨no-break space⟩b', 'a··b']);
});

test.each(['text', 'json'])('hostile output leaves a %s report valid and the terminal untouched', async (format) => {
  const run = ['printf', 'é😀\\377\\0\\033[2J\\033]0;x\\007\\302\\233\\342\\200\\256end'];
  const { stdout } = await warmNim(['test', 'spec.yaml', '--format', format], {
    cwd: folder({ 'spec.yaml': { cases: [{ name: 'a', run, expect: 'x' }] } }),
  });
  expect(stdout).toContain('é😀\ufffd');
  expect(stdout).not.toMatch(/[\0-\t\x0b-\x1f\x7f-\x9f\u202e]/);
  if (format === 'json') {
    expect(JSON.parse(stdout)).toMatchObject({ format: 1, results: [{ submission: null, score: 0, maxScore: 1 }] });
  }
});

test.concurrent.each([
  [['test'], 'There is no folder specs/ here. Name the spec, such as doubler.yaml.'],
  [['test', 'doubler.yaml', 'main.sh'], 'write: nim test SPEC.yaml --submission main.sh'],
  [['test', 'absent.yaml'], 'Cannot read absent.yaml: there is no such file or folder.'],
  [['test', 'builtin:nimm'], 'Did you mean "builtin:nim"?'],
  [['test', 'builtin:nim', '--case', 'Test 9'], 'There is no case "Test 9".'],
  [
    ['test', 'builtin:nim', '--', 'no-such-program'],
    'Cannot run "no-such-program": it is not installed, or not on PATH.',
  ],
  [['test', 'builtin:nim', '--submission', 'absent.py'], 'Cannot read absent.py'],
  [['test', 'builtin:nim', '--submission', '.', '--', 'true'], 'not both'],
  [['test', 'empty.yaml'], 'empty.yaml has no cases'],
  [['test', 'doubler.yaml'], 'names no program to run. To check your work, add: --submission main.sh'],
  [['test', '--format', 'xml'], "argument 'xml' is invalid"],
  [['play', '--piles', '0'], 'sizes from 1 to 999'],
  [['tset'], 'Did you mean test?'],
])('nim %j cannot do the job, and says why', async (args, message) => {
  const { exitCode, stdout, stderr } = await warmNim(args, {
    cwd: folder({ 'empty.yaml': 'cases: []', 'doubler.yaml': DOUBLER.spec }),
  });
  expect([exitCode, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^ +at /m);
});
