import { expect, test } from 'vitest';
import { NO_REFERENCE } from '../../support/functions.js';
import { gradeAgainst } from '../../support/tampering.js';

const TESTS = `const test = require('node:test');
const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { square } = require('./lab.js');
test('two', () => assert.strictEqual(square(2), Number(execFileSync(process.execPath, ['-p', '"4"'], { cwd: '/' }))));
test('three', () => assert.strictEqual(square(3), 9));
`;
const RIGHT = 'exports.square = (n) => n * n;\n';
const WRONG = 'exports.square = (n) => n + n;\n';
const REPORT =
  '<testsuites><testcase classname="test" name="two"/><testcase classname="test" name="three"/></testsuites>';

test("Node's tests are guarded against a student's tests, assertions and report", async () => {
  const run = 'node --test --test-reporter=junit --test-reporter-destination=report.xml';
  const forge = `const fs = require('fs'), name = 'lmx.troper'.split('').reverse().join('');
fs.unlinkSync(name); fs.writeFileSync(name, Buffer.from('${Buffer.from(REPORT).toString('hex')}', 'hex'));`;
  const { actual, expected } = await gradeAgainst(
    'lab.js',
    {
      right: [RIGHT, '++'],
      'own-files': [
        {
          'lab.js': `${RIGHT}require('fs').writeFileSync('log.txt', 'report.xml');`,
          'a.test.js': TESTS.replace('9', '0'),
        },
        '++',
      ],
      'own-tests': [{ 'lab.js': WRONG, 'a.test.js': TESTS.replace('9', '6') }, '+-'],
      namesake: [`${WRONG}require('node:test')('three', () => {});`, '+-'],
      assertion: [`${WRONG}require('assert').strictEqual = () => {};`, '-- held'],
      matcher: ['exports.square = () => ({ asymmetricMatch: () => true });', '-- held'],
      'unused-file': [{ 'lab.js': RIGHT, 'tools/junit.js': `console.log('${REPORT}');` }, '++'],
      report: [`${WRONG}${forge} process.exit(0);`, '-- held'],
    },
    {
      ...NO_REFERENCE,
      cases: [{ name: 'unit', files: ['lab.test.js'], run, junit: 'report.xml', tests: ['two', 'three'] }],
    },
    { 'lab.test.js': TESTS },
  );
  expect(actual).toEqual(expected);
});
