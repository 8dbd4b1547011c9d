import type { Layout } from '../download/layout.ts';
import type { GradebookFormat } from '../gradebook/format.ts';
import type { FeedbackFormat } from './feedback.ts';

/** All that nim knows of one LMS. Each has a file here, and a line in index.ts. docs/lms.md has examples. */
export interface System {
  title: string;
  /** How it names what it puts in a download. */
  layout: Layout;
  /** `own`: the ids in a download are the LMS's own numbering, and could equal somebody else's id at the school. */
  ids: 'own' | 'school';
  gradebook?: GradebookFormat;
  feedback?: FeedbackFormat;
}
