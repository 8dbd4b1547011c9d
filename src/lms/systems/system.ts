import type { Claim, Item, Layout, LayoutContext, Student } from '../download/layout.ts';
import type { GradebookFormat } from '../gradebook/format.ts';

/** All that nim knows of one LMS. Each has a file here, and a line in index.ts. docs/lms.md has examples. */
export interface System {
  title: string;
  /** How it names what it puts in a download. */
  layout: Layout;
  /** Whether the download is one of its own, where names that fit are weak evidence. Else a quarter of them must fit. */
  recognises?(items: readonly Item[], claims: (Claim | undefined)[], isRequired: (file: string) => boolean): boolean;
  /** Gives the claims again, with the work, where that is not the items' own files. */
  readWork?(items: readonly Item[], claims: (Claim | undefined)[], context: LayoutContext): ReturnType<Layout>;
  /** `own`: the ids in a download are the LMS's own numbering, and could equal somebody else's id at the school. */
  ids: 'own' | 'school';
  /** No LMS made the names. An item is called after its student, by an id of any kind. */
  isNamedByHand?: true;
  /** What it adds to a file's name that the student has used before. */
  numbering?: RegExp;
  /** Its download says which work is late. */
  marksLate?: true;
  gradebook?: GradebookFormat;
  feedback?: FeedbackFormat;
}

/** What sets one LMS's upload of feedback apart. One mechanism, in export/feedback.ts, makes them all. */
interface FeedbackFormat {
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
