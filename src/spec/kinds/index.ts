import { CASE_KEYS } from '../keys/case.ts';
import { type KeyPlace, type KeyTable, refuseKey, type Written } from '../keys/key.ts';
import type { Case, CaseFields } from '../types.ts';
import { buildOfKind, type CaseKind } from './build.ts';
import { callsKind } from './calls.ts';
import { dialogueKind } from './dialogue.ts';
import { stepsKind } from './steps.ts';
import { testsKind } from './tests.ts';

export const KINDS: { [Name in Case['kind']]: CaseKind<Extract<Case, { kind: Name }>> } = {
  steps: stepsKind,
  calls: callsKind,
  tests: testsKind,
  dialogue: dialogueKind,
};

/** All that a case of its kind may have. */
export function keysOf({ kind }: Case): KeyTable<Case> {
  const { keys }: CaseKind = KINDS[kind];
  return { ...CASE_KEYS, ...keys };
}

/** A case as it is written → the case that is run. */
export function buildCase(defaults: CaseFields, written: Written, at: KeyPlace): Case {
  const kinds: CaseKind[] = Object.values(KINDS);
  const kind = kinds.find(({ keys }) => Object.keys(keys).some((name) => name in written)) ?? dialogueKind;
  const own = Object.keys(kind.keys).find((name) => name in written);
  const ofOthers = kinds.flatMap((other) => (other === kind ? [] : Object.keys(other.keys)));
  for (const name of [...ofOthers, ...(kind.refuses ?? [])].filter((each) => each in written)) {
    const fix = own === 'steps' ? 'Move it into a step.' : 'Remove it, or make two cases of this one.';
    refuseKey(at, name, `"${name}" does not go with "${own}". ${fix}`);
  }
  return buildOfKind(kind, defaults, written, at);
}
