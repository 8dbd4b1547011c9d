// A whole class, as it is stored and as it is reported.

import type { Person } from '../../base/person.ts';
import type { Notice } from '../../notices/notice.ts';
import type { Sandbox } from '../../run/types.ts';
import type { Result } from './result.ts';
import type { Similarity } from './similarity.ts';
import type { PartIdentity, SpecRecord } from './spec-record.ts';
import type { Outcomes } from './submission.ts';

export interface Results {
  format: 1;
  sandbox: Sandbox;
  /** Those that are about no one student. */
  notices: Notice[];
  /** What all results of one spec share. */
  specs: SpecRecord[];
  /** Only from `grade`. */
  download?: { path: string; layout: string; unassigned: string[] };
  /** Only with a roster: those on it who have handed in nothing. */
  absent?: Person[] | undefined;
  /** What the teacher has decided about mistakes that students share. The points are in each one's `override`. */
  credits?: Credit[] | undefined;
  /** Only from `grade`: what the class got wrong, the most common first. */
  mistakes?: { id: string; description: string; students: string[] }[] | undefined;
  /** Only from `grade`, and only for the teacher. */
  similarity?: Similarity | undefined;
  results: Result[];
}

/** All that grading found out about a class, before the teacher's decisions. */
export interface ClassOutcomes extends Pick<Results, 'sandbox' | 'notices' | 'download' | 'absent' | 'similarity'> {
  spec: SpecRecord;
  parts: PartIdentity[];
  /** The names of the cases that the reference has passed. */
  proven: string[];
  /** The hash of all that a whole grading depended on. */
  inputs?: string | undefined;
  students: Outcomes[];
}

export interface Credit {
  /** Names one way in which the mistake shows. */
  mistake: string;
  /** Of the points that it costs. */
  percent: number;
  comment: string;
  by?: string | undefined;
}
