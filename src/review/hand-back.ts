// The exports, for the page. They are the commands' own, with files that come and go through the browser.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse, sep } from 'node:path';
import { windowsName } from '../base/disk/file-names.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { exportFeedback } from '../export/feedback.ts';
import { exportCourse, exportGrades, isWhole } from '../export/gradebook.ts';
import { courseReport, feedbackReport, filledReport } from '../export/reports.ts';
import { ChoiceNeeded } from '../lms/gradebook/column.ts';
import { openToFill } from '../lms/gradebook/fill.ts';
import { CourseFolder } from '../store/course.ts';
import { statePath } from '../store/out-folder.ts';
import type { Exported, ExportRequest, GradebookChoice } from './protocol.ts';

const COURSE_CHOICES: [string, GradebookChoice][] = [
  ['Every assignment’s', { wholeCourse: true }],
  ['Only this one’s', { wholeCourse: false }],
];

export async function handBack(folder: string, request: ExportRequest): Promise<Exported> {
  if (request.kind === 'gradebook') return fillUpload(folder, request);
  const feedback = await exportFeedback(folder, { only: request.only, asPages: request.asPage || 'if-no-upload' });
  const { name, bytes, leftOut } = feedback;
  const file = bytes && { name, base64: bytes.toString('base64') };
  return { file, report: feedbackReport(feedback, name), isWhole: leftOut.length === 0 };
}

async function fillUpload(folder: string, request: ExportRequest & { kind: 'gradebook' }): Promise<Exported> {
  const { file, column, scale } = request;
  const { name, ext } = parse(windowsName(file.name.replace(/[/\\]|^\.+$/g, '_')) || 'gradebook.csv');
  const spare = mkdtempSync(join(tmpdir(), 'nim-gradebook-'));
  const withOwnName = (text: string) => text.replaceAll(displayPath(spare) + sep, '');
  try {
    const [path, out, last] = [join(spare, name + ext), `${name}-filled${ext}`, statePath(folder, 'last-gradebook')];
    writeFileSync(path, Buffer.from(file.base64, 'base64'));
    const course = CourseFolder.around(folder);
    if (course && request.wholeCourse === undefined && !openToFill(path).isOfOneAssignment) {
      return { question: 'Which columns should be filled?', choices: COURSE_CHOICES };
    }
    if (course && request.wholeCourse) {
      const whole = await exportCourse(course, path, { scale, out: last });
      const undecided = whole.columns.find(({ cause }) => cause instanceof ChoiceNeeded);
      if (undecided) throw undecided.cause;
      const file = { name: out, base64: whole.bytes.toString('base64') };
      return {
        file,
        report: withOwnName(courseReport(whole, out)),
        isWhole: whole.columns.every(({ filled }) => filled && isWhole(filled)),
      };
    }
    const filled = await exportGrades(folder, path, { column, scale, out: last });
    // The browser keeps the download out of our reach. Other gradebooks hold a whole course's grades, and are not needed.
    if (filled.isReadAgain) writeAtomically(last, filled.bytes);
    const report = filledReport(filled, out);
    return { file: { name: out, base64: filled.bytes.toString('base64') }, report, isWhole: isWhole(filled) };
  } catch (error) {
    if (error instanceof ChoiceNeeded) return { question: withOwnName(error.problem), choices: error.choices };
    throw new UserError(withOwnName(causeOf(error)), { cause: error });
  } finally {
    rmSync(spare, { recursive: true, force: true });
  }
}
