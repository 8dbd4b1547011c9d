import type { Case } from '../types.ts';
import { callsKind } from './calls.ts';
import { dialogueKind } from './dialogue.ts';
import type { CaseKind } from './kind.ts';
import { stepsKind } from './steps.ts';
import { testsKind } from './tests.ts';

export const KINDS: { [Name in Case['kind']]: CaseKind<Extract<Case, { kind: Name }>> } = {
  steps: stepsKind,
  calls: callsKind,
  tests: testsKind,
  dialogue: dialogueKind,
};

export function kindOf({ kind }: Case): CaseKind {
  return KINDS[kind];
}
