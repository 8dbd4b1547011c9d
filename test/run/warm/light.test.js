import { expect, test } from 'vitest';
import { mayBeLight } from '../../../src/run/warm/light.ts';

const typing = (lines, more) => ({ input: { io: 'terminal', typist: { lines }, ...more } });
const request = { command: './main', env: {}, ...typing(['a']) };

test.each([
  ['lines', true, {}],
  ['any bytes on a pipe', true, { input: { io: 'pipe', text: '\x03\n' } }],
  ['a line that the terminal acts on', false, typing(['a\x03'])],
  ['lines that are not known yet', false, typing(undefined)],
  ['keys', false, typing([], { script: [] })],
  ['a step', false, { workspace: {} }],
  ['an argument in /proc', false, { command: ['./main', '/proc/self/stat'] }],
  ['a line that names /proc', false, typing(['/proc'])],
  ['a second try', false, { isOrdinary: true }],
])('whether a run with %s is tried: %s', (_, isTried, keys) => {
  expect(mayBeLight({ ...request, ...keys })).toBe(isTried);
});
