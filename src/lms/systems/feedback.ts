// What sets one LMS's upload of feedback apart. One mechanism, in export/feedback.ts, makes them all.

import type { Student } from '../download/layout.ts';

export interface FeedbackFormat {
  /** Where in the zip a student's file goes. `names` are those of their latest attempt in the download. */
  placesFor(student: Pick<Student, 'id' | 'name'>, names: readonly string[]): FeedbackPlace[];
  /** Why a student can have no place. */
  whyNone: string;
  /** How to upload the zip. */
  steps: string[];
}

export interface FeedbackPlace {
  path: string;
  /** The name under which the student gets the file, where the LMS does not keep ours. */
  renamedTo?: string;
}
