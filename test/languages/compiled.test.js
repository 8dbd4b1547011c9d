import { expect, test } from 'vitest';
import { gradeModule, NO_REFERENCE, signs } from '../support/functions.js';

test.concurrent('in JavaScript an accident is no Error that was asked for, and a module runs in strict mode', async () => {
  const source = (check) => `export function check(n) { ${check} }
export function thaw() { Object.freeze({ a: 1 }).a = 2; }
export const separator = () => '\\u2028';
`;
  const students = {
    right: source('throw new RangeError("negative");'),
    reads: source('n.a.b;'),
    calls: source('n.lenght();'),
    recurses: source('check(n);'),
  };
  const calls = '>>> check(-1)\n!! Error\n>>> thaw()\n!! TypeError\n>>> separator()\n=> "\\u2028"\n';
  const run = await gradeModule('lab.js', students, { ...NO_REFERENCE, cases: [{ name: 'a', calls }] });
  expect(signs(run)).toEqual({ right: '+++', reads: '-++', calls: '-++', recurses: '-++' });
});
