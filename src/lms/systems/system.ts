import type { Claim, Item, Layout } from '../download/layout.ts';
import type { GradebookFormat } from '../gradebook/format.ts';
import type { FeedbackFormat } from './feedback.ts';

/** All that nim knows of one LMS. Each has a file here, and a line in index.ts. docs/lms.md has examples. */
export interface System {
  title: string;
  /** How it names what it puts in a download. */
  layout: Layout;
  /** Whether the download is one of its own, where names that fit are weak evidence. Else a quarter of them must fit. */
  recognises?(items: readonly Item[], claims: (Claim | undefined)[], isRequired: (file: string) => boolean): boolean;
  /** `own`: the ids in a download are the LMS's own numbering, and could equal somebody else's id at the school. */
  ids: 'own' | 'school';
  /** No LMS made the names. An item is called after its student, by an id of any kind. */
  isNamedByHand?: true;
  /** What it adds to a file's name that the student has used before. */
  numbering?: RegExp;
  /** Its download says which work is late. */
  marksLate?: true;
  /** The team's name, where each member has a copy of the work under a name that holds it. */
  teamIn?(studentName: string): string | undefined;
  gradebook?: GradebookFormat;
  feedback?: FeedbackFormat;
}
