import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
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
    expect(await tried(script, { expect: 'Ready? Go: 7\n7' })).toMatchObject({ verdict, transcript });
  });
});

test('an answer may belong after any later silence, and an echo ends none', () => {
  const pauses = new Pauses();
  pauses.see(3, 900);
  pauses.see(3, 20);
  pauses.answered('1\r\n');
  pauses.see(6, 1);
  pauses.see(9, 4);
  pauses.see(9, 20);
  pauses.answered('2\r\n');
  pauses.see(12, 1);
  pauses.see(20, 479);
  pauses.see(20, 20);
  pauses.answered('3\r\n');
  pauses.see(30, 2);
  expect(pauses.fromEachAnswerMs).toEqual([500, 500, 22]);
});
