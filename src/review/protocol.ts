// What the server and its page say to each other. The class is sent once; after that, only what has changed.

import type { Notice } from '../notices/notice.ts';
import type { Scores } from '../results/class.ts';
import type { Edit, Entry } from '../results/decisions/entries.ts';
import type { Credit } from '../results/types.ts';

export interface ReviewState {
  /** Rises with every change. */
  revision: number;
  /** The revision at which outcomes were last read. A page that is older than that must fetch the class again. */
  loadedAt: number;
  changed: [index: number, scores: Scores][];
  notices: Notice[];
  credits: Credit[] | undefined;
  /** Those that have changed, with no rows for one that is gone. All of them, for a page that must fetch the class. */
  entries: Entry[];
  /** What would bring back the decisions that something else has since changed. */
  overwritten: readonly Edit[];
  regrading: string[];
  /** Id → why the last try failed. */
  notRegraded: Record<string, string>;
  /** Why no decision can be taken now. */
  problem: string | undefined;
  /** Why the reports are behind the decisions. */
  unpublished: string | undefined;
  /** The output folder, as the teacher named it. */
  folder: string;
}

export type Action = { kind: 'edit'; edits: readonly Edit[] } | { kind: 'regrade'; student: string };
