// The sentences about totals, decisions and the class.

import { typedLine } from '../base/command.ts';
import type { Person } from '../base/person.ts';
import { quote } from '../base/text/visible.ts';
import { firstFew, listOf, plural } from '../base/text/words.ts';
import { type Tampering, tamperingText } from './about-tampering.ts';
import { about } from './topics.ts';

type Named = { name: string };
type Whose = { id: string; people: Person[] };
type Students = { students: string[] };
/** A row of overrides.csv, with its item as it is written there. */
type Written = { student: string; name: string; value: string; comment: string };

/** One side of a clash. `from` names the copy that it came from. */
type Mark = {
  rows: readonly { value?: string | undefined; comment?: string | undefined; by?: string | undefined }[];
  from?: string | undefined;
};

const CHANGES = {
  work: 'earlier work',
  chosen: 'another choice of file',
  part: 'a case or check that has changed since',
  worth: 'a maximum that has changed since',
  outcome: 'another outcome',
};
export type Change = keyof typeof CHANGES;

const row = ({ name, value }: Written) => `${value ? quote(value) : 'comment'} for ${quote(name)}`;
const peopleIn = (people: Person[]) =>
  listOf(
    firstFew(
      people.map(({ id, name }) => `${name} (${id})`),
      5,
    ),
    'or',
  );
const few = ({ students }: Students) => firstFew(students.map(quote), 5).join(', ');

const markInWords = (mark: Mark) =>
  `${mark.rows.map(({ value = '' }) => quote(value)).join(' ') || 'no mark'} (${markersInWords(mark)})`;

export function markersInWords({ rows, from }: Mark): string {
  const markers = [...new Set(rows.flatMap(({ by }) => by || []))];
  const isTold = markers.length > 0 && (!from || markers.some((by) => by.toLowerCase() === from.toLowerCase()));
  return [listOf(markers, 'and'), !isTold && (from ? `in ${from}` : 'in this folder')].filter(Boolean).join(', ');
}

export const ABOUT_GRADES = {
  ...about('open', {
    error: ({ message }: { message: string }) => message,
    unmarked: ({ name }: Named) => `Mark ${name} in \`nim review\`.`,
    'choice-not-run': () =>
      'Since this was graded, another file or attempt has become the one that counts. Grade again.',
    estimate: ({ name, finding, more, decides }: Named & { finding: string; more: number; decides?: boolean }) =>
      `${name}: ${finding}${more > 0 ? ` (and ${more} more)` : ''}${decides ? ' The score turns on it. Give the check its points, or let it stand with ok.' : ''}`,
  }),

  ...about('question', {
    changed: (facts: Written & { change: Change }) =>
      `Your ${row(facts)} was about ${CHANGES[facts.change]}. Decide anew, remove it, or keep it with ok.`,
    'part-gone': (facts: Written) =>
      `Your ${row(facts)} counts no more, as the spec no longer has that case or check. Remove it, or say ok.`,
    'credit-lapsed': (facts: Written) =>
      `Your ${row(facts)} was for a mistake that no longer shows, and the case still fails. Remove it, or say ok.`,
    'same-mistake': ({ description }: { mistake: string; description: string }) =>
      `You gave others credit for this mistake. Give the same in \`nim review\`; ok leaves it as graded. ${description}`,
    overwritten: ({ name }: Named) =>
      `overrides.csv differs from what was saved for ${quote(name)}. A spreadsheet may have saved an older copy. Put it back in \`nim review\`; ok keeps the file as it is.`,
    clash: ({ name, marks }: Named & { student: string; id: string; strand: string; marks: Mark[] }) =>
      `A merge found different marks for ${quote(name)}: ${listOf(marks.map(markInWords), 'and')}. Pick one in \`nim review\`; ok keeps the first.`,
    'list-differs': (facts: Written & { file: string; listed: string }) =>
      `Your ${row(facts)} is listed as ${quote(facts.listed)} in ${facts.file}. Make the two agree; ok keeps the row.`,
    'team-differs': ({ name }: Named) =>
      `Their teammates have different rows for ${quote(name)}, so none counts for them. Give them their own; ok leaves it as graded.`,
    'over-maximum': ({ name, score, most }: Named & { score: number; most: number }) =>
      `Your rows give ${score} of ${most} points for ${quote(name)}. Fix them; ok makes it a bonus.`,
    'raises-late-work': ({ value, from, to }: { value: string; from: number; to: number }) =>
      `The total ${value} is a share of the maximum, so it raises late work from ${from} to ${to}. To take off a share of what was earned, write a minus before it; ok keeps it.`,
    'roster-guess': ({ id, people }: Whose) =>
      `This is taken for the work of ${peopleIn(people)}, but the roster does not prove that. If it is, say ok. If not, put ${quote(id)} in the right student's "aliases" on the roster, and grade again.`,
    'not-on-roster': ({ id, people }: Whose) =>
      people.length === 1
        ? `The download has more than one piece of work for ${peopleIn(people)}, and ${quote(id)} is one. Remove the other, or the alias that is wrong, and grade again; ok keeps this under its own name.`
        : `${people.length > 0 ? `This could be the work of ${peopleIn(people)}` : 'Nobody on the roster has this id or name'}. Put ${quote(id)} in the right student's "aliases" on the roster, and grade again; ok keeps the work under its own name.`,
    'slip-days-unknown': () =>
      'The penalty depends on how many slip days are left, and it is not known how many an earlier assignment took. Settle its late work, or grade it; ok takes the most that may be left.',
    'time-unknown': ({ isMarked, isTaken }: { isMarked: boolean; isTaken: boolean }) =>
      `${isMarked ? 'Marked late, but the' : 'The'} download does not say when it came, so ${isTaken ? 'the penalty was taken only once' : 'no penalty was taken'}. Give "due" a value such as "2 days late", or ok.`,
    'extension-unknown': ({ due }: { due: string }) =>
      `Marked late, and the download does not say whether it came by the extension to ${due}. If it did, give "due" the value ok. If not, give "due" a value such as "2 days late".`,
    'zone-unknown': ({ submittedAt, due }: { submittedAt: string; due: string }) =>
      `The late penalty depends on the time zone: handed in at ${submittedAt}, and due ${due}. Name the class's zone in "late", such as zone: America/New_York, and grade again; ok takes the least that may be due.`,
    'hour-unknown': ({ submittedAt }: { submittedAt: string; due: string }) =>
      `Handed in at ${submittedAt}, in the hour that was repeated as the clocks went back. Give "total" a value such as -10%; ok takes it for the first of the two.`,
    'delay-unknown': () =>
      'The gradebook says too roughly how late this was. Give "due" their deadline, or "total" a value such as -10%; ok takes the least that may be due.',
    'late-twice': () =>
      'The gradebook says that this was late, so the penalty is taken, and you have changed the total too. Remove your row if it was for lateness; ok keeps both.',
    draft: () => 'The gradebook has this as a draft, which was never submitted. Set the total; ok lets it count.',
    'earlier-deadline': ({ due, common }: { due: string; common: string }) =>
      `Their own deadline, ${due}, is before everyone's, ${common}, and costs them points. Correct it; ok keeps it.`,
    'no-times': ({ hasDue }: { hasDue: boolean }) =>
      `The late policy cannot tell who is late, as ${hasDue ? 'the download has no times' : 'it has no "due", and this kind of download marks nobody'}. Give each late student a "due" such as "2 days late", and then add the row *,due,ok. Or for Moodle, \`nim export\` reads it from a worksheet in English.`,
    'everyone-late': () => 'Every student is late. Correct the date and year of "due", or add the row *,due,ok.',
    'unproven-case': ({ name }: Named) =>
      `Nobody passes ${quote(name)}, and no reference shows that it can be passed. Correct it, give the spec a "solution", or say ok.`,
    'files-withheld': ({ name, files }: Named & { files: string[] }) =>
      `Nothing passes ${quote(name)}, which was not given ${firstFew(files, 5).join(', ')}, as that seems to be for hidden cases, a judge or the reference alone. If it needs such a file, name that in its own "files".`,
    luck: ({ name, twin }: Named & { twin: string }) =>
      `${quote(twin)} handed in the same files and passes ${quote(name)}, so the verdict is a matter of luck. Give the points, or say ok.`,
    tampering: (facts: Named & Tampering) =>
      `No test of ${quote(facts.name)} counts as passed, because ${tamperingText(facts)}. Read the code. Then give points, or say ok.`,
    'blank-passes': ({ spec }: { spec: string }) =>
      `An empty submission passes every case of ${spec}. Either the cases expect too little, or "files" or "submission.run" puts your own program in place of the student's.`,
    'expects-nothing': ({ name, spec }: Named & { spec: string }) =>
      `${quote(name)} expects no output or value, so any passes. To fill that in: ${typedLine(['nim', 'test', spec, '--update'])}`,
  }),

  ...about('class', {
    'no-sandbox': ({ problem }: { problem: string }) =>
      `Submissions ran WITHOUT a sandbox, free to read and change your files, see hidden cases and use the network: ${problem}`,
    kept: (facts: Students) =>
      `Kept the work of ${plural(facts.students.length, 'student')} from an earlier download: ${few(facts)}.`,
    replaced: (facts: Students) => `This download replaces the work that an earlier one had for ${few(facts)}.`,
    dropped: (facts: Students) => `No longer in the download, and so left out: ${few(facts)}.`,
    'hidden-for-file': ({ name, file, hasTests }: Named & { file: string; hasTests?: boolean }) =>
      `${quote(name)} counts as hidden, and is left out of the kit, since it needs ${file}, which students must not see. To show it, give it only files that hold no hidden test, answer or solution${hasTests ? '' : ', or name its own "tests"'}.`,
    'hidden-for-parameters': ({ name, file, test }: Named & { file: string; test: string }) =>
      `${quote(name)} counts as hidden, and is left out of the kit, since it shares the function ${test} of ${file} with a hidden case, and a function is given with all its parameters. To show it, move the hidden parameters to a test function of their own.`,
    'nobody-passes': ({ name }: Named) => `Nobody passes ${quote(name)}.`,
    'check-unapplied': ({ name }: Named) =>
      `The check ${quote(name)} could be applied to nobody's files, so it awaits you. Make sure that its "files" and its rules suit what students hand in.`,
    'not-compared': ({ cause }: { cause: string }) =>
      `The programs could not be compared with each other: ${cause}. No grade depends on that.`,
    'no-late-policy': () => 'The rows for "due" in overrides.csv change nothing, because the spec has no "late".',
    'list-overwritten': ({ files }: { files: string[] }) =>
      `${listOf(files, 'and')} no longer has all that was saved in \`nim review\`, which offers to put it back. No score depends on that.`,
    'unknown-commented': (facts: Students) => `comments.csv has rows for ${few(facts)}, who are not in this class.`,
    'unknown-deductions': ({ name }: Named) =>
      `deductions.csv has rows for ${quote(name)}, which is no case or check, so they are not offered.`,
    'not-explored': ({ name }: Named) => `${name} is no student's, and was not explored.`,
    'unreached-prompt': ({ prompt }: { prompt: string }) =>
      `No case reaches the prompt ${quote(prompt)} of explore.answers. Check its spelling.`,
    'unlisted-argument': ({ name, words, isPage }: Named & { words: string[]; isPage: boolean }) =>
      `${quote(name)} runs in a fresh folder, which was not given your ${listOf(words, 'or')}. If the command should find that there, ${isPage ? 'copy it from "$NIM_SPEC_DIR" in a comment above: <!-- before: COMMAND -->' : 'list it in "files", and have the command name the copy.'}`,
    'unmarked-commands': ({ label, lines }: { label: string; lines: number[] }) =>
      `${label} has ${plural(lines.length, 'command')} that nothing checks, from line ${lines[0]}. Put an example in a block marked console to run it, or console skip to leave it out.`,
    'not-repeated': ({ name, advice }: Named & { advice: string }) =>
      `Run again, the program did not repeat itself in ${quote(name)}. ${advice}`,
  }),

  ...about('advice', {
    'rename-file': ({ name, wanted }: Named & { wanted: string }) =>
      `Rename ${quote(name)} to ${wanted} before you hand it in, or it may count as missing.`,
    'save-as': ({ name, wanted }: Named & { wanted: string }) =>
      `${quote(name)} is another kind of file than ${wanted}. Save your code under that name in a code editor, and hand that in.`,
  }),

  // For a notice of which only the sentence was kept.
  ...about('files', { 'file-note': ({ text }: { text: string }) => text }),
  ...about('cause', { 'cause-note': ({ text }: { text: string }) => text }),
  ...about('doubt', { 'doubt-note': ({ text }: { text: string }) => text }),
  ...about('no-file', { 'no-file-note': ({ text }: { text: string }) => text }),
};
