import { join } from 'node:path';
import { testSpec } from '../../src/grade/test-spec.ts';
import { withHost } from '../../src/run/host.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { folder } from './nim.js';

/** Runs one case against a command in a folder of `files`, and gives its result. */
export async function replay(command, testCase, { files = {}, driver } = {}) {
  const cwd = folder({ ...files, 'spec.yaml': { program: command, cases: [{ name: 'case', ...testCase }] } });
  const { results } = await withHost({ driver }, (host) => testSpec(loadSpec(join(cwd, 'spec.yaml')), host, {}));
  return results[0].cases[0];
}

/** Runs unnamed cases under the keys that they share. */
export async function replayAll(shared, cases) {
  const cwd = folder({
    'spec.yaml': { ...shared, cases: cases.map((each, index) => ({ name: `${index}`, ...each })) },
  });
  return (await withHost({}, (host) => testSpec(loadSpec(join(cwd, 'spec.yaml')), host, {}))).results[0];
}

export const python = (source) => ['python3', '-c', source];
