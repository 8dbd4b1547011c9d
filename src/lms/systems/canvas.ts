import { looseId } from '../../base/csv/cells.ts';
import { groupBy } from '../../base/group-by.ts';
import type { Claim, Item, Layout, Student } from '../download/layout.ts';
import { type Found, type GradebookFormat, NUMBER_CELL, nameIn, type Sheet } from '../gradebook/format.ts';
import { holdsName, lettersOf } from '../names.ts';
import type { FeedbackPlace, System } from './system.ts';

const ID = /^ID$/i;
const SCHOOL_IDS = /^(?:SIS User ID|SIS Login ID|Integration ID)$/i;
const NAMES = /^(?:Student|LastName|FirstName)$/i;
const NO_ASSIGNMENT =
  /(?:Current|Final) (?:Score|Points|Grade)$|^Override |^(?:Notes|Section|Root Account|Alias(?:es)?|)$/i;

const gradebook: GradebookFormat = {
  recognises: (sheet) => sheet.column(ID) >= 0 && sheet.column(/^Section$/i) >= 0,
  isStudent: (row, sheet) => /^\d/.test(idIn(row, sheet)),
  isStandIn: (row, sheet) => nameIn(row, gradebook, sheet) === 'Student, Test',
  ownId: idIn,
  findOwn: (students, sheet) => {
    const byId = groupBy(sheet.rows, (row) => looseId(idIn(row, sheet)));
    return students.map((student) => findOwn(student, byId, sheet));
  },
  schoolIdColumns: (sheet) => sheet.columns(SCHOOL_IDS),
  nameColumns: (sheet) => sheet.columns(NAMES),
  gradeColumns(sheet) {
    const possible = sheet.rows
      .slice(0, 3)
      .find((row) => !gradebook.isStudent(row, sheet) && row.some((cell) => NUMBER_CELL.test(cell)));
    return sheet.header.flatMap((cell, index) => {
      const isOther = [ID, SCHOOL_IDS, NAMES, NO_ASSIGNMENT].some((title) => title.test(cell));
      return isOther || possible?.[index] === '(read only)'
        ? []
        : { index, title: cell.replace(/ \(\d+\)$/, ''), maximum: possible?.[index] };
    });
  },
  refusal: (row, { index }) =>
    /^N\/A$/i.test(row[index] ?? '')
      ? 'not assigned this work in Canvas (N/A), which would discard the grade'
      : undefined,
  excused: 'EX',
  takesLatePenalty: true,
};

export const canvas: System = {
  title: 'Canvas',
  ids: 'own',
  numbering: /-\d{1,2}|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/,
  marksLate: true,
  layout,
  recognises(items, claims, isRequired) {
    const files = claims.filter((claim, index) => claim && !items[index]?.isFolder).length;
    // Names like lab_2_4821_ann.py fit too, and would make a whole class one student with no work.
    const isOnePerson = items.length > 1 && new Set(claims.flatMap((claim) => claim?.students[0]?.id ?? [])).size === 1;
    return 2 * files >= items.length && (!isOnePerson || claims.some((claim) => isRequired(claim?.file ?? '')));
  },
  gradebook,
  feedback: {
    placesFor: ({ id }, names) => names.flatMap((name) => feedbackPlace(id, name) ?? []),
    whyNone: 'Canvas takes a file back only for one that was uploaded to an assignment',
    steps: [
      'On the assignment\'s page, choose "Re-Upload Submissions". Each student gets a comment, with the file under the name of their own.',
      'Each upload adds another comment, and work that was handed in again since the download is skipped.',
    ],
  },
};

/** `name[_LATE]_userId_attachmentId_file` */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  // A name may end in digits and a file's may begin with them, so one item can be read in several ways.
  const readings = items.map(({ name }) =>
    [...name.matchAll(/_(?=(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)/gs)].flatMap((match) => {
      const [, id = '', attachment = '', file, page] = match;
      const head = name.slice(0, match.index);
      return /^[\p{L}\p{M}\p{N}_-]*$/u.test(head) ? { head, id, attachment, file: file ?? page } : [];
    }),
  );
  const median = (lengths: number[]) => lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
  const clear = readings.filter((each) => each.length === 1).flat();
  const idLength = median(clear.map(({ id }) => id.length));
  const attachmentLength = median(clear.map(({ attachment }) => attachment.length));
  const oddness = ({ id, attachment }: { id: string; attachment: string }) =>
    clear.length === 0 ? 0 : Math.abs(id.length - idLength) + Math.abs(attachment.length - attachmentLength);

  return items.map((item, index) => {
    const quiz = quizUpload(item.name);
    if (quiz) {
      return quiz;
    }
    const [, lateAnonymous, anonymous, anonymousFile] =
      /^(LATE_)?anon_([a-z\d]+)_(?:\d+_)?(.+)$/is.exec(item.name) ?? [];
    if (anonymous) {
      return { students: [{ id: anonymous, name: `anon_${anonymous}`, late: !!lateAnonymous }], file: anonymousFile };
    }
    const reading = readings[index]?.toSorted((a, b) => oddness(a) - oddness(b))[0];
    if (!reading) return undefined;
    const name = reading.head.replace(/_(?:LATE|late)$/, '');
    return {
      students: [{ id: reading.id, name: name || reading.id, late: name !== reading.head }],
      file: reading.file,
    };
  });
}

/** `nameUserId_question_questionId_attachmentId_file` */
function quizUpload(itemName: string): Claim | undefined {
  const [, name = '', id, file] = /^([\p{L}\p{M}\p{N}_-]*?)(\d+)_question_\d+_\d+_(.+)$/su.exec(itemName) ?? [];
  // In an assignment's download, the same words can begin the student's own name for the file.
  const isAssignment = /_\d+_\d+_/.test(`${name}${id}_`);
  return id && !isAssignment ? { students: [{ id, name: lettersOf(name) ? name : id, late: false }], file } : undefined;
}

/** Canvas takes the first two numbers in the name for the ids, and passes over a name whose last part begins with `link`. */
function feedbackPlace(id: string, itemName: string): FeedbackPlace | undefined {
  const at = itemName.indexOf(`_${id}_`);
  const [, attachment, file] = /^(\d+)_(.+)$/s.exec(itemName.slice(at + id.length + 2)) ?? [];
  if (at < 0 || !file || quizUpload(itemName)) {
    return undefined;
  }
  const name = itemName.slice(0, at).replace(/(?:^|_)(?:LATE|late)(?=_|$)|[\d_]/g, '') || 'student';
  const [extension = ''] = /\.[a-z\d]+$/i.exec(file) ?? [];
  return { path: `${name}_${id}_${attachment}_feedback${extension}`, renamedTo: file };
}

function findOwn({ id, name }: Student, byId: Map<string, string[][]>, sheet: Sheet): Found {
  if (name === `anon_${id}`) {
    return { rows: [], by: 'id', reason: 'the download is anonymous, so its ids are not those of the gradebook' };
  }
  if (/\d_question$/.test(name)) {
    return { rows: [], by: 'id', reason: "this is a quiz question's number: grade the download again" };
  }
  // A quiz runs the name into the id, so digits that end the name look like the start of the id.
  for (let cut = 0; cut < id.length; cut++) {
    const rows = byId.get(id.slice(cut)) ?? [];
    if (rows.some((row) => isNameOf(row, name + id.slice(0, cut), cut > 0, sheet))) {
      return { rows, by: 'id' };
    }
  }
  // A group's work bears the group's name, and the id of one member.
  const rows = byId.get(looseId(id)) ?? [];
  const hasOtherName = name !== id && rows.some((row) => nameIn(row, gradebook, sheet) !== '');
  return { rows, by: hasOtherName ? 'member' : 'id' };
}

/** A quiz keeps only the ASCII letters of a name. */
function isNameOf(row: string[], name: string, exactly: boolean, sheet: Sheet): boolean {
  const own = nameIn(row, gradebook, sheet);
  const forms = [own, own.replace(/\P{ASCII}/gu, '')];
  return forms.some((form) => (exactly ? lettersOf(form) === lettersOf(name) : holdsName(name, form)));
}

function idIn(row: string[], sheet: Sheet): string {
  return row[sheet.column(ID)] ?? '';
}
