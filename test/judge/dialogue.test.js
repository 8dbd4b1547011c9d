import { expect, test } from 'vitest';
import { escapeLine } from '../../src/compare/pattern.ts';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith } from '../support/cases.js';

const RIGHT = 'n? 1\n1\n';
const ECHO = { input: [1], expect: RIGHT };
const typed = [{ line: 1, column: 3, text: '1' }];
const exited = (status) => ({ kind: 'exited', status });

test.each([
  ['passed', 'is as expected', RIGHT, {}, {}],
  ['wrong-layout', 'differs in spaces and capitals', 'N?  1\n\n1\n', {}, {}],
  ['wrong-output', 'has another value', 'n? 1\n2\n', {}, {}],
  ['wrong-output', 'leaves input unread', RIGHT, { typed: [] }, {}],
  ['wrong-output', 'ends where it should wait', RIGHT, {}, { end: 'waiting' }],
  ['passed', 'waits where it should', RIGHT, { ending: { kind: 'waiting' } }, { end: 'waiting' }],
  ['crashed', 'has another status', RIGHT, { ending: exited(1) }, {}],
  ['passed', 'has the status asked for', RIGHT, { ending: exited(3) }, { exit: 3 }],
  [
    'crashed',
    'is signalled under exit: any',
    RIGHT,
    { ending: { kind: 'signalled', signal: 'SIGSEGV' } },
    { exit: 'any' },
  ],
  ['out-of-memory', "ends in its language's error", `${RIGHT}MemoryError\n`, { ending: exited(1) }, {}],
  ['timed-out', 'is stopped by the clock', RIGHT, { ending: { kind: 'timed-out', clock: 'wall' } }, {}],
  [
    'wants-more-input',
    'fails at ^D',
    `${RIGHT}? EOFError\n`,
    { ending: exited(1), endOfInput: { line: 3, column: 2 } },
    {},
  ],
  ['wrong-output', 'does not leave its file', RIGHT, {}, { writes: { 'out.txt': 'x' } }],
])('the verdict is %s for a run that %s', (verdict, _, transcript, run, keys) => {
  expect(judge(caseWith({ ...ECHO, ...keys }), runWith(transcript, { typed, ...run })).verdict).toBe(verdict);
});

const expecting = (text) => ({ ...caseWith({ expect: '' }), transcript: { text: text.replace(/.+/g, escapeLine) } });

test('output that is short, but too slow to draw, is not said to be large', () => {
  const said = (ending) => judge(expecting('a\n'), runWith('a\n', { ending })).message;
  expect(said({ kind: 'too-much-output' })).toContain('printed more than 1 MB');
  expect(said({ kind: 'too-much-output', of: 'drawing' })).toContain('kept the terminal drawing for too long');
});
