// The zip of every student's feedback, laid out as the LMS that the class was downloaded from takes it back.

import { posix } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { groupBy } from '../base/group-by.ts';
import { visibleLines } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { isNameFor } from '../lms/submission/locate.ts';
import { systemOf } from '../lms/systems/index.ts';
import type { FeedbackPlace } from '../lms/systems/system.ts';
import { studentInWords } from '../report/facts.ts';
import { feedbackText } from '../report/feedback-text.ts';
import { feedbackPages } from '../report/html/pages.tsx';
import { studentsOf } from '../results/class.ts';
import { awaitsTeacher } from '../results/state.ts';
import type { Result, Results, Source } from '../results/types.ts';
import { finalResults, whyLeftOut } from './final-results.ts';
import { zipOf } from './zip.ts';

export type ExportedFeedback = Awaited<ReturnType<typeof exportFeedback>>;

const COMMENT_MARKS: [RegExp, string][] = [
  [/\.(?:py|sh|bash|rb|pl|r|jl)$/i, '# '],
  [/\.(?:c|h|cc|cpp|cxx|hpp|cs|java|kt|scala|[cm]?js|ts|go|rs|swift|php|dart)$/i, '// '],
  [/\.(?:hs|lua|sql)$/i, '-- '],
  [/\.(?:txt|md)$/i, ''],
];
const ZIP = /\.zip$/i;
const PAGE = /\.html?$/i;

/** `leftOut` and `misnamed` have a line a student. The misnamed get text, under the name of a file that is not text. */
export async function exportFeedback(path: string) {
  const { results, folder } = await finalResults(path);
  const { title, format, layout } = formatFor(results, folder);
  const page = feedbackPages(results, folder);
  const files = new Map<string, string | Buffer>();
  const leftOut: string[] = [];
  const misnamed: string[] = [];

  for (const result of results.results) {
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

/** That of the LMS that most of the class came from. */
function formatFor({ results }: Results, folder: string) {
  const byLayout = [...groupBy(studentsOf(results), (student) => student.layout)];
  const [layout, students = []] = byLayout.sort((a, b) => b[1].length - a[1].length)[0] ?? [];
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
