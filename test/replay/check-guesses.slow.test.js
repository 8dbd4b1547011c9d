import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withCheckedGuesses } from '../../src/replay/check-guesses.ts';
import { Pauses } from '../../src/run/terminal/pauses.ts';
import { allNeed } from '../support/needs.js';
import { folder } from '../support/nim.js';
import { replay } from '../support/replay.js';

allNeed('linux');

describe.concurrent.each(['guess', 'no-terminal'])('with --driver %s', (driver) => {
  async function tried(script, testCase) {
    const log = `${folder()}/log`;
    const result = await replay(`echo >>${log}; ${script}`, { input: [7], ...testCase }, { driver });
    return { ...result, runs: readFileSync(log, 'utf8').length };
  }

  test('a failure after the expected prompts stands at once', async () => {
    const result = await tried('printf "n? "; read n; echo 8', { expect: 'n? 7\n7' });
    expect(result).toMatchObject({ verdict: 'wrong-output', runs: 1 });
  });

  test('any other failure is tried again', async () => {
    const { verdict, transcript, runs } = await tried('printf "n? "; read n; echo 8', { contains: ['seven'] });
    expect([verdict, transcript, runs > 1]).toEqual(['wrong-output', 'n? 7\n8\n', true]);
  });

  test.each([
    ['passes', 'echo 7', 'passed', 'Ready? Go: 7\n7\n'],
    ['fails with its true transcript', 'echo 8', 'wrong-output', 'Ready? Go: 7\n8\n'],
  ])('a program that sleeps after what looks like a prompt %s', async (_, answer, verdict, transcript) => {
    const script = `printf "Ready? "; sleep 0.5; printf "Go: "; read n; ${answer}`;
    expect(await tried(script, { expect: 'Go: 7\n7', compare: { prompts: 'ignore' } })).toMatchObject({
      verdict,
      transcript,
    });
  });

  test('a failure has its true transcript, though a prompt that was whole before goes on', async () => {
    const script = 'printf "n? "; read a; printf "n? "; sleep 0.2; printf "(again) "; read b';
    expect(await tried(script, { input: [7, 8], contains: ['fifteen'] })).toMatchObject({
      verdict: 'wrong-output',
      transcript: 'n? 7\nn? (again) 8\n',
    });
  });
});

test.each([
  ['a wrong ending stands after one more try', { verdict: 'crashed', message: 'Exit status 1.' }, 2],
  ['wrong text needs two tries that agree', { verdict: 'wrong-output', mismatch: { in: 'transcript' } }, 3],
])('where the first try put the input elsewhere, %s', async (_, failure, expected) => {
  const run = { guessed: true, pausesMs: [500], ending: { kind: 'exited', status: 1 } };
  let tries = 0;
  const tryOnce = async (program) => {
    await program({}, { io: 'terminal' });
    return { outcome: { ...failure, transcript: ++tries === 1 ? 'Ready? 7\nGo: ' : 'Ready? Go: 7\n' } };
  };
  const { outcome } = await withCheckedGuesses(async () => run, tryOnce);
  expect([tries, outcome.transcript]).toEqual([expected, 'Ready? Go: 7\n']);
});

/** Looks every millisecond, except in a stall, and answers at the given moments. */
function pausesOf({ outputs, answers, stall = [0, 0] }) {
  const pauses = new Pauses(0);
  let bytes = 0;
  for (let now = 1; now <= outputs.at(-1); now++) {
    if (outputs.includes(now)) bytes += 10;
    if (now <= stall[0] || now >= stall[1]) pauses.see({ bytes, completeAt: now }, now);
    if (!answers.includes(now)) continue;
    pauses.answered('1\r\n');
    bytes += 3;
  }
  return pauses.fromEachAnswerMs;
}

test('an answer may belong after any later silence, and an echo ends none', () => {
  expect(pausesOf({ outputs: [900, 925, 1425, 1450], answers: [920, 945, 1445] })).toEqual([501, 501, 26]);
});

test('a silence that began while we were held up counts in full', () => {
  const [pauseMs] = pausesOf({ outputs: [100, 1100], answers: [1020], stall: [90, 1000] });
  expect(pauseMs).toBeGreaterThanOrEqual(1000);
});
