// Real programs, many times at once. docs/figures.md gives the figure for SCREEN_RUNS=100.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { testSpec } from '../../src/grade/test-spec.ts';
import { withHost } from '../../src/run/host.ts';
import { parseSpec } from '../../src/spec/load.ts';
import { need } from '../support/needs.js';
import { program, read, verdicts } from '../support/nim.js';

const RUNS = Number(process.env.SCREEN_RUNS ?? 16);
const FILE = join(program('screens'), 'spec.yaml');

test.for([
  ['inquirer', 'prompt-libraries', 'TypeScript\n', 'Down'],
  ['clack', 'prompt-libraries', 'south', 'Down'],
  ['ink', 'prompt-libraries', 'banana', 'Down'],
  ['curses', 'python3', 'cherry', 'Down'],
  ['less', 'less', 'line 20', 'Down'],
  ['nano', 'nano', 'first!', 'Up'],
])('%s always passes, and fails on one character or one row', async ([name, tool, word, key], context) => {
  need(context, 'linux', tool);
  const { cases, ...shared } = parse(read(FILE));
  const right = cases.find((each) => each.name === name);
  const changed = (from, to) => parse(stringify(right).replace(from, to));
  const all = [
    changed(word, `X${word.slice(1)}`),
    changed(`- ${key}\n`, `- ${key === 'Down' ? 'Left' : 'End'}\n`),
    ...Array(RUNS).fill(right),
  ];
  const source = JSON.stringify({ ...shared, cases: all.map((each, index) => ({ ...each, name: `run ${index}` })) });
  const { results } = await withHost({ jobs: 16 }, (host) => testSpec(parseSpec(source, FILE), host, {}));
  expect(verdicts(results[0])).toEqual(['wrong-output', 'wrong-output', ...Array(RUNS).fill('passed')]);
});
