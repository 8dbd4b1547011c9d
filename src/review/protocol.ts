// What the server and its page say to each other. The class is sent once; after that, only what has changed.

import type { ColumnChoice } from '../lms/gradebook/column.ts';
import type { Notice } from '../notices/notice.ts';
import type { Scores } from '../results/class.ts';
import type { Edit, Entry } from '../results/decisions/entries.ts';
import type { HistoryRecord, Occasion } from '../results/decisions/history.ts';
import type { Credit, PartIdentity } from '../results/types.ts';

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
  /** The records that are new. All of them, for a page that must fetch the class. */
  history: HistoryRecord[];
  parts: readonly PartIdentity[];
  /** Who is marking. */
  author: string;
  regrading: string[];
  /** Id → why the last try failed. */
  notRegraded: Record<string, string>;
  /** Why no decision can be taken now. */
  problem: string | undefined;
  /** Why the reports are behind the decisions. */
  unpublished: string | undefined;
  /** The output folder, as the teacher named it. */
  folder: string;
  /** The name of the course whose page lies above this one. */
  course?: string | undefined;
  /** The one whose tasks the queue has. */
  section?: string | undefined;
  hidesNames?: boolean;
}

/** The students whom a tab has open: one, or a team. With no list, the tab is gone. */
export interface Claiming {
  tab: string;
  students?: string[] | undefined;
}

/** Another tab's. `isFirst`: where we have the same student open, it was there before us. */
export interface Claim {
  by: string;
  students: string[];
  isFirst: boolean;
}

export type Action =
  | ({ kind: 'edit'; edits: readonly Edit[] } & Occasion)
  | { kind: 'regrade'; student: string }
  | { kind: 'names'; hidden: boolean };

export interface SentFile {
  name: string;
  base64: string;
}

export type GradebookChoice = ColumnChoice & { wholeCourse?: boolean | undefined };

export type ExportRequest =
  | ({ kind: 'gradebook'; file: SentFile } & GradebookChoice)
  | { kind: 'feedback'; only?: string | undefined; asPage?: boolean | undefined };

export type Exported =
  /** `report` is what the command prints. */
  | { file: SentFile | undefined; report: string; isWhole: boolean }
  /** The request must be made again with one of these. */
  | { question: string; choices: readonly [label: string, GradebookChoice][] };
