import type { KeyPlace, KeyTable, Written } from '../keys/key.ts';
import type { Case, CaseFields } from '../types.ts';

/** How one kind of case is written in a spec. */
export interface CaseKind<Kind extends Case = Case> {
  /** The keys that only this kind has. Any one of them makes a case of this kind. */
  keys: KeyTable<Kind>;
  /** Common keys that mean nothing for this kind. */
  refuses?: readonly string[];
  /** A case of this kind, before its own keys are read. */
  start(common: CaseFields): Kind;
  /** Reports what is wrong with the case as a whole, and fills in what depends on several keys. */
  complete(testCase: Kind, written: Written, at: KeyPlace): Kind;
}
