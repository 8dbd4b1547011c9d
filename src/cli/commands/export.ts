import { basename, dirname, extname, join } from 'node:path';
import { writeOutput } from '../../base/disk/output-file.ts';
import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { UserError } from '../../base/user-error.ts';
import { exportFeedback } from '../../export/feedback.ts';
import { exportCourse, exportGrades, isWhole } from '../../export/gradebook.ts';
import { autograderZip } from '../../export/gradescope.ts';
import { judgedOnly, sharedWithHidden, startersLeftOut } from '../../export/kit-files.ts';
import { PAGE_NAME } from '../../export/kit-texts.ts';
import { courseReport, feedbackReport, filledReport } from '../../export/reports.ts';
import { checkPage, writeStudentKit } from '../../export/student-kit.ts';
import { prepareGrader } from '../../grade/grader.ts';
import { hiddenUnasked } from '../../grade/kept-secret.ts';
import { tryBlankSubmission } from '../../grade/reference/blank.ts';
import { checkReference } from '../../grade/reference/check.ts';
import { unlistedInWords } from '../../grade/reference/failures.ts';
import { learnFromReference } from '../../grade/reference/learn.ts';
import { unaskedScript } from '../../grade/sanity-checks.ts';
import { noticeText } from '../../notices/notice.ts';
import { type Host, withHost } from '../../run/host.ts';
import { refuseUngradable } from '../../spec/gradable.ts';
import { loadSpec } from '../../spec/load.ts';
import { hasReference, type Spec } from '../../spec/types.ts';
import { CourseFolder } from '../../store/course.ts';
import { DEFAULT_OUT } from '../../store/out-folder.ts';
import type { Define } from '../invocation.ts';
import { print, printWarning } from '../print.ts';

export const define: Define = (nim, invocation) => {
  const parent = nim
    .command('export')
    .summary('hand back grades and feedback, or pack a spec for students or Gradescope')
    .description(
      'Fill a gradebook with grades, make an upload of feedback, or pack a spec for students or for Gradescope. `nim export FILE.csv` is short for `nim export gradebook FILE.csv`.',
    );

  parent
    .command('gradebook', { isDefault: true })
    .description(
      "Fill this assignment's column in the gradebook that you downloaded from Canvas, Moodle, D2L or Blackboard, and its column for comments if it has one. No other cell changes. Given a course's folder, it fills every assignment's.",
    )
    .argument('<gradebook>', 'the downloaded CSV file')
    .option('--results <dir>', 'the folder that `nim grade` wrote', DEFAULT_OUT)
    .option('--column <title>', "the assignment's column (default: the only one, or the one with the spec's name)")
    .option('--scale', "convert the points to the column's maximum, where that differs")
    .option('--no-scale', 'enter the points as they are')
    .option('--out <file>', 'the file to write (default: beside the gradebook, with -filled in its name)')
    .addHelpText(
      'after',
      '\nExit status: 0 every result was entered, 1 some were not or may be skipped, 2 the job could not be done.',
    )
    .action(async (path: string, options: { results: string; column?: string; scale?: boolean; out?: string }) => {
      const out = options.out ?? join(dirname(path), `${basename(path, extname(path))}-filled${extname(path)}`);
      const course = CourseFolder.at(options.results);
      if (course) {
        const exported = await exportCourse(course, path, { ...options, out });
        writeOutput(out, exported.bytes, '--out');
        print(courseReport(exported, out));
        invocation.status = exported.columns.every(({ filled }) => filled && isWhole(filled)) ? 0 : 1;
        return;
      }
      const filled = await exportGrades(options.results, path, { ...options, out });
      writeOutput(out, filled.bytes, '--out');
      print(filledReport(filled, out));
      invocation.status = isWhole(filled) ? 0 : 1;
    });

  parent
    .command('feedback')
    .description("Make one zip of every student's feedback, to upload to Canvas, Moodle or D2L.")
    .option('--results <dir>', 'the folder that `nim grade` wrote', DEFAULT_OUT)
    .option('--only <id>', 'only this student, by id or name')
    .option(
      '--out <file>',
      "the file to write; with --only, a name that ends in .html gets the student's page",
      'feedback.zip',
    )
    .addHelpText('after', '\nExit status: 0 everyone has a file, 1 some were left out, 2 the job could not be done.')
    .action(async ({ results, only, out }: { results: string; only?: string; out: string }) => {
      const asPages = only === undefined ? undefined : /\.html?$/i.test(out) || 'if-no-upload';
      const feedback = await exportFeedback(results, { only, asPages });
      if (feedback.bytes) writeOutput(out, feedback.bytes, '--out');
      print(feedbackReport(feedback, out));
      invocation.status = feedback.leftOut.length > 0 ? 1 : 0;
    });

  parent
    .command('student')
    .description(
      'Write the kit with which students check their own work. It has the visible cases, their data, the source checks and a copy of nim, but no hidden case and no reference.',
    )
    .argument('<spec>', 'a spec file, or builtin:nim')
    .option('--out <dir>', 'the new folder to write', 'student-kit')
    .option('--no-page', `leave out ${PAGE_NAME}, which takes 9 MB and some seconds to make`)
    .action(async (label: string, { out, page: withPage }: { out: string; page: boolean }) => {
      const spec = loadToExport(label);
      const { own, installed, page } = await withHost({}, async (host) =>
        writeStudentKit(await forStudents(spec, host), out, host, { withPage }),
      );
      leftOutOfKit(spec).forEach(printWarning);
      print(
        `Wrote ${visible(out)}. Hand it to students, who run this in it:\n  ${visible(own)}\nThat needs only Node. Whoever has installed nim can also run:\n  ${visible(installed)}\n`,
      );
      if (!page) return;
      const aboutPage =
        'whyNot' in page
          ? [`The kit has no ${PAGE_NAME}. ${page.whyNot}`]
          : [`Or they open its ${PAGE_NAME} in a browser, which needs nothing installed.`, ...page.warnings];
      print(textOf(aboutPage.map(visible)));
    });

  parent
    .command('page')
    .description(
      'Write one HTML file in which students check their Python work, with nothing to install and no network. It has what the kit has, less the cases that a browser cannot run.',
    )
    .argument('<spec>', 'a spec file, or builtin:nim')
    .option('--out <file>', 'the file to write', PAGE_NAME)
    .action(async (label: string, { out }: { out: string }) => {
      const spec = loadToExport(label);
      const page = await withHost({}, async (host) => checkPage(await forStudents(spec, host), host));
      if ('whyNot' in page) throw new UserError(`${page.whyNot} Give students the kit of \`nim export student\`.`);
      writeOutput(out, page.html, '--out');
      [...leftOutOfKit(spec), ...page.warnings].forEach(printWarning);
      print(`Wrote ${visible(out)}. Hand it to students, who download it and open it in a browser.\n`);
    });

  parent
    .command('gradescope')
    .description('Make an autograder zip for Gradescope, with a copy of nim and the spec.')
    .argument('<spec>', 'a spec file, or builtin:nim')
    .option('--out <file>', 'the file to write', 'autograder.zip')
    .action(async (label: string, { out }: { out: string }) => {
      const spec = loadToExport(label);
      // The zip has no reference, so this is the last chance to find that the spec is wrong.
      const proven = hasReference(spec)
        ? await withHost({}, async (host) => checkReference(await prepareGrader(spec, host, 'none')))
        : undefined;
      proven?.notices.map(noticeText).forEach(printWarning);
      if (proven?.unlisted.length) printWarning(unlistedInWords(spec, proven.unlisted));
      writeOutput(out, await withHost({}, (host) => autograderZip(proven?.spec ?? spec, host)), '--out');
      print(`Wrote ${visible(out)}. Upload it under "Configure Autograder", and try it with "Test Autograder".\n`);
    });
};

function leftOutOfKit(spec: Spec): string[] {
  return [
    ...hiddenUnasked(spec).map(noticeText),
    ...judgedOnly(spec),
    ...startersLeftOut(spec),
    ...sharedWithHidden(spec),
  ];
}

/** Warns if an empty submission earns points, which only `files` can bring about. */
async function forStudents(spec: Spec, host: Host): Promise<Spec> {
  if (spec.cases.some(({ files }) => files.length > 0)) {
    // A kit can be made on a machine that cannot run it.
    const notices = await prepareGrader(spec, host, 'none').then(tryBlankSubmission, () => []);
    notices.map(noticeText).forEach(printWarning);
  }
  return learnFromReference(spec, host);
}

function loadToExport(label: string): Spec {
  const spec = loadSpec(label);
  refuseUngradable(spec);
  const unasked = unaskedScript(spec);
  if (unasked) printWarning(unasked.doubt);
  return spec;
}
