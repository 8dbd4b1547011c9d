// The sentences about one submission: its files, its failures, and why there may be nothing to run.

import { quote } from '../base/text/visible.ts';
import { listOf, plural } from '../base/text/words.ts';
import { ABOUT_FAILURES } from './about-failures.ts';
import { ABOUT_FILES, type FileNotice, fileNoticeText, type Listing, listingText } from './about-files.ts';
import { about } from './topics.ts';

/** Why there is no file to run, and the `candidates` that the teacher might pick. */
export type NoFile = { wanted: string; candidates: string[] } & (
  | { why: 'only-earlier' | 'unknown-choice' }
  | { why: 'ambiguous'; rivals: Listing }
  | { why: 'absent'; held: Listing; unopened: FileNotice[] }
);

export const ABOUT_WORK = {
  ...ABOUT_FILES,
  ...ABOUT_FAILURES,
  ...about('files', {
    'nothing-to-mark': () => 'There is no work here but empty or starter files, so what is marked by hand starts at 0.',
  }),
  ...about('no-file', {
    undecided: (facts: NoFile) =>
      `${whyNoFile(facts)} ${facts.candidates.length > 0 ? howToChoose(facts) : 'Unpack it yourself, or give a total in `nim review`.'}`,
    'misnamed-file': (facts: NoFile) =>
      `${whyNoFile(facts)} ${howToChoose(facts)} To count it as missing, give "total" the value ok.`,
    'missing-file': whyNoFile,
  }),
};

/** The part that the student reads too, as the message of each case. */
export function whyNoFile(facts: NoFile): string {
  switch (facts.why) {
    case 'only-earlier':
      return `The latest attempt has no ${facts.wanted}, but an earlier one has.`;
    case 'unknown-choice':
      return `The chosen file ${quote(facts.wanted)} is not in this submission.`;
    case 'ambiguous':
      return `${plural(facts.rivals.count, 'different file')} could be ${facts.wanted}: ${listingText(facts.rivals)}.`;
    case 'absent': {
      const { wanted, held, unopened } = facts;
      const there = held.count > 0 ? [`The submission holds ${listingText(held)}.`] : [];
      if (held.count + unopened.length === 0) there.push('The submission is empty.');
      return [`There is no ${wanted}.`, ...there, ...unopened.map(fileNoticeText)].join(' ');
    }
  }
}

function howToChoose({ candidates }: NoFile): string {
  return `To grade one, choose it in \`nim review\`, or put it in overrides.csv with the item "file" and the value ${listOf(candidates.map(quote), 'or')}.`;
}
