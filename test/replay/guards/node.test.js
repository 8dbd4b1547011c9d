import { expect, test } from 'vitest';
import { NO_REFERENCE } from '../../support/functions.js';
import { gradeAgainst } from '../../support/tampering.js';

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
    {
      ...NO_REFERENCE,
      cases: [{ name: 'unit', files: ['check.js'], run: 'node check.js', junit: 'report.xml', tests: ['a'] }],
    },
    { 'check.js': check },
  );
  expect(actual).toEqual(expected);
});
