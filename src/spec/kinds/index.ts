import type { Case } from '../types.ts';
import { dialogueKind } from './dialogue.ts';
import type { CaseKind } from './kind.ts';

export const KINDS: { [Name in Case['kind']]: CaseKind<Extract<Case, { kind: Name }>> } = { dialogue: dialogueKind };

export function kindOf({ kind }: Case): CaseKind {
  return KINDS[kind];
}
