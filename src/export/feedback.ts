// The zip of every student's feedback, laid out as the LMS that the class was downloaded from takes it back.

import { posix } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { groupBy } from '../base/group-by.ts';
import { visibleLines } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { isNameFor } from '../lms/submission/locate.ts';
import { systemOf } from '../lms/systems/index.ts';
import type { FeedbackPlace } from '../lms/systems/system.ts';
import { feedbackNames } from '../report/class-reports.ts';
import { studentInWords } from '../report/facts.ts';
import { feedbackText } from '../report/feedback-text.ts';
import { feedbackPages } from '../report/html/pages.tsx';
import { idOf, studentsOf } from '../results/class.ts';
import { awaitsTeacher } from '../results/state.ts';
import type { Result, Results, Source } from '../results/types.ts';
import { studentFinder } from '../store/find-student.ts';
import { finalResults, whyLeftOut } from './final-results.ts';
import { type ZipEntry, zipOf } from './zip.ts';

export type ExportedFeedback = Awaited<ReturnType<typeof exportFeedback>>;

const COMMENT_MARKS: [RegExp, string][] = [
  [/\.(?:py|sh|bash|rb|pl|r|jl)$/i, '# '],
  [/\.(?:c|h|cc|cpp|cxx|hpp|cs|java|kt|scala|[cm]?js|ts|go|rs|swift|php|dart)$/i, '// '],
  [/\.(?:hs|lua|sql)$/i, '-- '],
  [/\.(?:txt|md)$/i, ''],
];
const ZIP = /\.zip$/i;
const PAGE = /\.html?$/i;

interface FeedbackOptions {
  /** One student, by id or by name. */
  only?: string | undefined;
  /** Their pages as they are, and not an upload. One student's page comes by itself, unless it stands in for an upload. */
  asPages?: true | 'if-no-upload' | undefined;
}

interface Packed {
  /** Undefined where the one student who was asked for is left out. */
  bytes: Buffer | undefined;
  count: number;
  /** Where to upload it, and how. */
  lms?: string;
  steps: readonly string[];
  /** These two have a line a student. The misnamed get text, under the name of a file that is not text. */
  leftOut: string[];
  misnamed: string[];
}

/** `name` suits the file. */
export async function exportFeedback(path: string, { only, asPages }: FeedbackOptions = {}) {
  const { results, folder } = await finalResults(path);
  const id = only === undefined ? undefined : studentFinder(studentsOf(results.results))(only);
  const wanted = results.results.filter((result) => id === undefined || idOf(result) === id);
  const isPages = asPages === true || (asPages !== undefined && !systemOf(layoutOf(wanted)).feedback);
  const isLonePage = asPages === true && id !== undefined;
  const packed = await (isPages ? pagesOf(results, wanted, folder, isLonePage) : uploadOf(results, wanted, folder));
  const stem = id === undefined ? 'feedback' : `feedback-${feedbackNames(wanted)[0]}`;
  const bytes = id !== undefined && packed.count === 0 ? undefined : packed.bytes;
  return { ...packed, bytes, name: `${stem}.${isLonePage ? 'html' : 'zip'}` };
}

async function pagesOf(results: Results, wanted: Result[], folder: string, isLone: boolean): Promise<Packed> {
  const page = feedbackPages(results, folder);
  const names = feedbackNames(wanted);
  const pages = wanted.flatMap((result, index): ZipEntry[] =>
    awaitsTeacher(result) ? [] : [[`${names[index]}.html`, page(result)]],
  );
  const leftOut = wanted
    .filter(awaitsTeacher)
    .flatMap((result) => studentsOf([result]).map((student) => `${studentInWords(student)}: ${whyLeftOut(result)}`));
  const bytes = isLone ? Buffer.from(pages[0]?.[1] ?? '') : await zipOf(pages);
  return { bytes, count: pages.length, steps: [], leftOut, misnamed: [] };
}

async function uploadOf(results: Results, wanted: Result[], folder: string): Promise<Packed> {
  const { title, format, layout } = formatFor(wanted, folder);
  const page = feedbackPages(results, folder);
  const files = new Map<string, string | Buffer>();
  const leftOut: string[] = [];
  const misnamed: string[] = [];

  for (const result of wanted) {
    const student = result.submission;
    if (!student) continue;
    const names = student.layout === layout ? student.namesInDownload : undefined;
    const place = names && bestPlace(format.placesFor(student, names), result);
    if (!place || awaitsTeacher(result)) {
      const whyNone = names ? format.whyNone : `their work was not in a download from ${title}`;
      leftOut.push(`${studentInWords(student)}: ${place ? whyLeftOut(result) : whyNone}`);
      continue;
    }
    const name = place.renamedTo ?? place.path;
    const content = PAGE.test(name) || ZIP.test(name) ? page(result) : annotatedSource(name, result, results);
    files.set(place.path, ZIP.test(name) ? await zipOf([['feedback.html', content]]) : content);
    if (!isReadable(name, result)) misnamed.push(`${studentInWords(student)}: ${name}`);
  }
  // A student's name could otherwise read as a folder or a drive.
  const bytes = await zipOf([...files].map(([path, content]) => [path.replace(/[\\:]/g, ' '), content]));
  return { leftOut, misnamed, bytes, lms: title, steps: format.steps, count: files.size };
}

/** That of the download that most of them came from. */
function layoutOf(results: readonly Result[]): string | undefined {
  const byLayout = [...groupBy(studentsOf(results), (student) => student.layout)];
  return byLayout.sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

function formatFor(results: readonly Result[], folder: string) {
  const layout = layoutOf(results);
  const students = studentsOf(results).filter((student) => student.layout === layout);
  const { title, feedback, gradebook } = systemOf(layout);
  if (!feedback) {
    const inGradebook = gradebook?.commentColumns ? ' `nim export gradebook` fills its column for comments.' : '';
    throw new UserError(
      `This class came from ${title}, for which there is no upload of feedback: only Canvas, Moodle and D2L take one.${inGradebook} Each student's page is in the folder "feedback" of the results.`,
    );
  }
  if (students.every(({ namesInDownload }) => !namesInDownload)) {
    throw new UserError(
      `${displayPath(folder)} does not have the names of the files in the download, which ${title} needs. Run \`nim grade\` again on the whole class, and then export.`,
    );
  }
  return { title, format: feedback, layout };
}

/** Where the student gets the file under a name of their own: that of their source, or else one that will open. */
function bestPlace(places: FeedbackPlace[], result: Result): FeedbackPlace | undefined {
  const nameOf = ({ path, renamedTo }: FeedbackPlace) => renamedTo ?? path;
  return (
    places.find((place) => sourceNamed(nameOf(place), result)) ??
    places.find((place) => isReadable(nameOf(place), result)) ??
    places[0]
  );
}

function sourceNamed(name: string, { sources }: Result): Source | undefined {
  const named = (isIt: (base: string) => boolean) => sources.find(({ file }) => isIt(posix.basename(file)));
  return named((base) => base === name) ?? named((base) => isNameFor(base, name));
}

function isReadable(name: string, result: Result): boolean {
  const kinds = [ZIP, PAGE, ...COMMENT_MARKS.map(([kind]) => kind)];
  return kinds.some((kind) => kind.test(name)) || sourceNamed(name, result) !== undefined;
}

function annotatedSource(name: string, result: Result, results: Results): string {
  const [, mark = ''] = COMMENT_MARKS.find(([kind]) => kind.test(name)) ?? [];
  const source = sourceNamed(name, result);
  const closing = source ? ['', 'Your file follows. The line numbers above count from its first line.'] : [];
  const comments = [...feedbackText(result, results), ...closing].map((line) => `${(mark + line).trimEnd()}\n`);
  return comments.join('') + (source ? visibleLines(source.text) : '');
}
