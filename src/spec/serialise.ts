// Loaded cases and checks → the keys that a spec would give them.

import type { Check } from '../checks/check.ts';
import { BLANK_CHECK, CHECK_KEYS } from './keys/check.ts';
import { changedKeys, type References, type Written, writeKeys } from './keys/key.ts';
import { keysOf } from './kinds/index.ts';
import type { Case } from './types.ts';

/** Only the keys in which the case differs from `defaults`. */
export function serialiseCase(testCase: Case, defaults: Case, references: References): Written {
  const write = (each: Case) => writeKeys(keysOf(each), each, references);
  return changedKeys(write(testCase), write(defaults));
}

export function serialiseCheck(check: Check, references: References): Written {
  // The default for points depends on the other keys, so they are always written.
  const usual = { ...writeKeys(CHECK_KEYS, BLANK_CHECK, references), points: undefined };
  return changedKeys(writeKeys(CHECK_KEYS, check, references), usual);
}
