import { pick } from '../../base/pick.ts';
import { CASE_KEYS } from '../keys/case.ts';
import { type KeyPlace, type KeyTable, refuseKey, type Written } from '../keys/key.ts';
import { type Case, type CaseFields, doctestFileOf } from '../types.ts';
import { buildOfKind, type CaseKind } from './build.ts';
import { callsKind } from './calls.ts';
import { dialogueKind } from './dialogue.ts';
import { doctestKind } from './doctest.ts';
import { stepsKind } from './steps.ts';
import { testsKind } from './tests.ts';

export const KINDS: { [Name in Case['kind']]: CaseKind<Extract<Case, { kind: Name }>> } & {
  doctest: typeof doctestKind;
} = {
  steps: stepsKind,
  calls: callsKind,
  tests: testsKind,
  dialogue: dialogueKind,
  doctest: doctestKind,
};

/** All that mean something in a case of its kind. */
export function keysOf(testCase: Case): KeyTable<Case> {
  const { keys, ignores = [] }: CaseKind = KINDS[doctestFileOf(testCase) ? 'doctest' : testCase.kind];
  return { ...pick(CASE_KEYS, (name) => !ignores.includes(name)), ...keys };
}

/** A case as it is written → the case that is run. */
export function buildCase(defaults: CaseFields, written: Written, at: KeyPlace): Case {
  const kinds: CaseKind[] = Object.values(KINDS);
  const ownKeyOf = ({ keys }: CaseKind) => Object.keys(keys).find((name) => name in written);
  // A doctest shares its other keys with calls and unit tests.
  const kind: CaseKind = 'doctest' in written ? doctestKind : (kinds.find(ownKeyOf) ?? dialogueKind);
  const own = kind === doctestKind ? 'doctest' : ownKeyOf(kind);
  const ofOthers = kinds.flatMap((other) => Object.keys(other.keys)).filter((name) => !(name in kind.keys));
  for (const name of [...ofOthers, ...(kind.refuses ?? [])].filter((each) => each in written)) {
    const fix = own === 'steps' ? 'Move it into a step.' : 'Remove it, or make two cases of this one.';
    refuseKey(at, name, `"${name}" does not go with "${own}". ${fix}`);
  }
  return buildOfKind(kind, defaults, written, at);
}
