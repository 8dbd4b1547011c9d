// A case as it is written → the case that is run.

import { BLANK_CASE, SHARED_KEYS } from './keys/case.ts';
import { type KeyPlace, readKeys, refuseKey, type Written } from './keys/key.ts';
import { buildOfKind } from './kinds/build.ts';
import { KINDS, kindOf } from './kinds/index.ts';
import type { CaseKind } from './kinds/kind.ts';
import type { SpecReader } from './reader.ts';
import type { Case, CaseFields, DialogueCase } from './types.ts';

export function buildDefaults(written: Written, reader: SpecReader): DialogueCase {
  return { ...readKeys(SHARED_KEYS, written, BLANK_CASE, { keys: [], reader }), kind: 'dialogue' };
}

export function buildCase(defaults: CaseFields, written: Written, at: KeyPlace): Case {
  const kinds: CaseKind[] = Object.values(KINDS);
  const kind = kinds.find(({ keys }) => Object.keys(keys).some((name) => name in written)) ?? kindOf(BLANK_CASE);
  refuseForeignKeys(kind, written, at);
  return buildOfKind(kind, defaults, written, at);
}

function refuseForeignKeys(kind: CaseKind, written: Written, at: KeyPlace): void {
  const own = Object.keys(kind.keys).find((name) => name in written);
  const ofOthers = Object.values(KINDS).flatMap((other) => (other === kind ? [] : Object.keys(other.keys)));
  for (const name of [...ofOthers, ...(kind.refuses ?? [])].filter((each) => each in written)) {
    const fix = own === 'steps' ? 'Move it into a step.' : 'Remove it, or make two cases of this one.';
    refuseKey(at, name, `"${name}" does not go with "${own}". ${fix}`);
  }
}
