import { expect, test } from 'vitest';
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
    { cases: [{ name: 'unit', files: ['lab.test.js'], run, junit: 'report.xml' }] },
    { 'lab.test.js': TESTS },
  );
  expect(actual).toEqual(expected);
});

test("package.json keeps all but its settings for tests, and other frameworks' files are left out", async () => {
  const check = `import fs from 'node:fs';
const seen = [Object.keys(JSON.parse(fs.readFileSync('package.json'))), fs.readdirSync('.').filter((name) => /jest|mocha|vitest|__/.test(name))];
fs.writeFileSync('report.xml', \`<testcase name="a">\${seen.flat().join() === 'type,scripts' ? '' : '<failure/>'}</testcase>\`);`;
  const work = (settings, more) => ({
    'lab.js': '',
    'package.json': JSON.stringify({ type: 'module', scripts: {}, ...settings }),
    ...more,
  });
  const others = {
    'jest.config.js': '',
    '.mocharc.yml': '',
    'vitest.config.ts': '',
    '__mocks__/lab.js': '',
    '__snapshots__/a.snap': '',
  };
  const { actual, expected } = await gradeAgainst(
    'lab.js',
    {
      plain: [work(), '+'],
      configured: [work({ jest: {}, mocha: {} }, others), '+'],
      other: [work({ name: 'lab' }), '-'],
    },
    { cases: [{ name: 'unit', files: ['check.js'], run: 'node check.js', junit: 'report.xml' }] },
    { 'check.js': check },
  );
  expect(actual).toEqual(expected);
});
