export type Audience = 'teacher' | 'student' | 'both';

/** What a notice is about decides who reads it, and under which heading. */
export const AUDIENCES = {
  /** How the files to run were found and made ready. */
  files: 'both',
  /** A habit of the student's that explains a failure. */
  cause: 'both',
  /** A reason for a failure that may be ours. */
  doubt: 'both',
  /** There is no file to run. */
  'no-file': 'teacher',
  /** A part that has no score yet, or a flag on one. */
  open: 'teacher',
  /** A decision that may not do what the teacher meant, or a total that cannot be trusted yet. */
  question: 'teacher',
  /** The run, the spec or the class as a whole. */
  class: 'teacher',
  /** Advice for someone who checks their own work. */
  advice: 'student',
} as const satisfies Record<string, Audience>;

export type Topic = keyof typeof AUDIENCES;

export interface Wording<Facts> {
  topic: Topic;
  text(facts: Facts): string;
}

/** The rows of the table for one topic, from code → sentence. */
export function about<Rows extends Record<string, (facts: never) => string>>(topic: Topic, rows: Rows) {
  return Object.fromEntries(Object.entries(rows).map(([code, text]) => [code, { topic, text }])) as unknown as {
    [Code in keyof Rows]: Wording<Parameters<Rows[Code]> extends [infer Facts] ? Facts : Record<string, never>>;
  };
}
