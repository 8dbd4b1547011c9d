import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openPage, urlOf } from '../support/browser.js';
import { badgesOf, checkFiles } from '../support/check-page.js';
import { expectSameVerdicts, exportLab } from '../support/check-page-lab.js';
import { folder, ROOT } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

afterAll(closeBrowser);

const programsIn = (...names) =>
  names.flatMap((name) => {
    const files = readdirSync(join(ROOT, 'examples', name), { recursive: true });
    return files.filter((file) => file.endsWith('.py')).map((file) => join(ROOT, 'examples', name, file));
  });

const EXAMPLES = {
  'specs/nim.yaml': programsIn('class'),
  'examples/tickets/spec.yaml': programsIn('tickets'),
  'examples/csv-report/spec.yaml': programsIn('csv-report'),
  'examples/own-tests/spec.yaml': programsIn('own-tests/solution'),
  'examples/course/rainfall/spec.yaml': programsIn('course/rainfall/solution', 'course/rainfall/class'),
};

test.for(Object.entries(EXAMPLES))(
  "the page's verdicts are the command line's for %s",
  { timeout: 900_000 },
  async ([name, programs], context) => {
    const [cwd, spec] = [folder(), join(ROOT, name)];
    expect(await warmNim(['export', 'page', spec], { cwd })).toMatchObject({ exitCode: 0 });
    const { page } = await openPage(context, urlOf(cwd, 'check.html'));
    for (const program of programs) {
      const { stdout } = await warmNim(['test', spec, '--submission', program, '--format', 'json'], { cwd });
      const { badges } = await checkFiles(page, [program]);
      const cases = JSON.parse(stdout).results[0].cases.filter((each) => each.name in badges);
      expect(cases.length).toBeGreaterThan(0);
      expect.soft(badges, program).toMatchObject(badgesOf(cases));
    }
  },
);

test('and for students who loop, flood, crash or misname their file', { timeout: 900_000 }, async (context) => {
  const { cwd } = await exportLab(['right', 'crash', 'flood', 'loop', 'asks', 'broken', 'misnamed']);
  const { page } = await openPage(context, urlOf(cwd, 'check.html'));
  const { flood, loop, crash, misnamed } = await expectSameVerdicts(page, cwd);
  // Each costs only the cases that meet it, and not those that come after.
  expect(flood.badges).toMatchObject({ dialogue: 'too much output', file: 'passed', calls: 'too much output' });
  expect(loop.badges).toMatchObject({ seed: 'timed out', password: 'passed', calls: 'passed' });
  expect(crash.causes[0]).toContain('lab.py:7: A function keeps calling itself');
  expect(misnamed.badges.dialogue).toBe('missing file');
});
