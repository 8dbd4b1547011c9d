// What the server and its page say to each other. The class is sent once; after that, only scores that have changed.

import type { Credit, Result, Scored } from '../results/types.ts';
import type { Edit, Entry } from '../store/review/entries.ts';

export interface ReviewState {
  /** Rises with every change. */
  revision: number;
  /** The revision at which outcomes were last read. A page that is older than that must fetch the class again. */
  loadedAt: number;
  changed: [index: number, scores: Scores][];
  warnings: string[];
  credits: Credit[] | undefined;
  entries: Entry[];
  /** What would bring back the decisions that something else has since changed. */
  overwritten: Edit[];
  /** The ids of those with decisions about work that they have since replaced. */
  outdated: string[];
  /** The ids of those whose choice of file has yet to be run. */
  toRegrade: string[];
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

export type Action =
  | { kind: 'edit'; edits: Edit[]; isUndo?: boolean | undefined }
  | { kind: 'regrade'; student: string }
  | { kind: 'confirm'; student: string };

/** All of a result that a decision can change. */
export type Scores = Omit<Result, 'cases' | 'sources' | 'candidates'> & { cases: Scored[] };

export function scoresOf({ cases, sources, candidates, ...rest }: Result): Scores {
  return { ...rest, cases: cases.map(({ name, score, maxScore, override }) => ({ name, score, maxScore, override })) };
}

export function withScores({ cases, sources, candidates }: Result, scores: Scores): Result {
  const scored = cases.map(({ override, ...outcome }, index) => ({ ...outcome, ...scores.cases[index] }));
  return { ...scores, cases: scored, sources, candidates };
}
