import { stringify } from 'yaml';
import { parseSpec } from '../../src/spec/load.ts';

/** A loaded spec, with `top` above its one case. They name no file. */
export function specWith(keys, top) {
  return parseSpec(stringify({ ...top, cases: [{ name: 'case', ...keys }] }), 'spec.yaml');
}

export function caseWith(keys) {
  return specWith(keys).cases[0];
}

/** A run that printed `transcript` and exited with 0, but for what `rest` says. */
export function runWith(transcript, rest = {}) {
  return { transcript, typed: [], ending: { kind: 'exited', status: 0 }, guessed: false, written: {}, ...rest };
}
