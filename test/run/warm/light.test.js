import { expect, test } from 'vitest';
import { LightRuns } from '../../../src/run/warm/light.ts';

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
  ['a second try', false, { isOrdinary: true }],
])('whether a run with %s is tried: %s', (_, isTried, keys) => {
  expect(new LightRuns().mayTry({ ...request, ...keys })).toBe(isTried);
});

test('a command that keeps needing more is given up, but its hidden cases have no say for the others', () => {
  const runs = new LightRuns();
  const hidden = { ...request, isHidden: true };
  for (const fate of ['thrownAway', 'thrownAway', 'kept', 'thrownAway', 'thrownAway']) runs.record(hidden, fate);
  expect(runs.mayTry(hidden)).toBe(true);
  runs.record(hidden, 'thrownAway');
  expect([runs.mayTry(hidden), runs.mayTry(request)]).toEqual([false, true]);
});
