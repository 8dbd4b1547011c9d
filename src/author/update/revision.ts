import type { Case, Expected } from '../../spec/types.ts';

export type Revision = TextRevision | StatusRevision;

interface About {
  testCase: Case;
  /** Its index in the case's `steps`. */
  step?: number;
}

export interface StatusRevision extends About {
  kind: 'status';
  exit: number;
  /** The run's last words. */
  log?: string | undefined;
}

export interface TextRevision extends About {
  kind: 'text';
  expected: Expected;
  text: string;
  /** The text is verbatim, and is saved byte for byte, whatever the old file's encoding and line ends. */
  isVerbatim?: boolean;
}
