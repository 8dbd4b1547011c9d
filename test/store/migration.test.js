import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { reported } from '../../src/report/json.ts';
import { Store } from '../../src/store/store.ts';
import { copyOf, stored } from '../release/stored.js';
import { grade } from '../support/nim.js';
import { heldBy } from '../support/outcomes.js';

const asJson = (value) => JSON.parse(JSON.stringify(value));
const scores = ({ results }) => results.map(({ score }) => score);
const resultsIn = async (out) => (await new Store(out).open()).results;
const MORE = '*,two,100%,\ncy,Design,-0.5,\nhal,Design,1,\nada,total,-10%,\n';

test('results with no rubric are finalised to what they hold', async () => {
  const results = await resultsIn(join(copyOf('course'), 'nim-results'));
  expect(reported(results)).toMatchObject(stored('course/nim-results/results.json'));
  expect(results.results.flatMap(heldBy)).not.toContain('choice-not-run');
  expect(results.specs[0].rubric.checks.filter(({ manual }) => manual)).toMatchObject([{ name: 'Design', points: 3 }]);
});

test('new rows give what a regrade gives, and a new choice of file asks for one', async () => {
  const cwd = copyOf('course');
  const out = join(cwd, 'nim-results');
  appendFileSync(join(out, 'overrides.csv'), MORE);
  const migrated = await resultsIn(out);
  expect(scores(migrated)).toEqual([10.8, 7.5, 3, null, 11.5, null, 4, 10]);

  const { results } = await grade(cwd, ['--sandbox', 'none'], { spec: 'lab.yaml' });
  expect(scores(results)).toEqual(scores(migrated));
  expect(asJson(reported(await resultsIn(out)))).toEqual(results);
  expect(results.specs[0].rubric.cases[0]).toMatchObject({ name: 'two', points: 2, layoutCredit: 0.5 });

  appendFileSync(join(out, 'overrides.csv'), 'dee,file,a/main.sh,\n');
  const toRegrade = (await resultsIn(out)).results.filter((result) => heldBy(result).includes('choice-not-run'));
  expect(toRegrade.map(({ submission }) => submission.id)).toEqual(['dee']);
});
