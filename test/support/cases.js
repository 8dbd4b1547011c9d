import { stringify } from 'yaml';
import { parseSpec } from '../../src/spec/load.ts';

/** A loaded case with these keys, which name no file. */
export function caseWith(keys) {
  return parseSpec(stringify({ cases: [{ name: 'case', ...keys }] }), 'spec.yaml').cases[0];
}

/** A run that printed `transcript` and exited with 0, but for what `rest` says. */
export function runWith(transcript, rest = {}) {
  return { transcript, typed: [], ending: { kind: 'exited', status: 0 }, guessed: false, written: {}, ...rest };
}
