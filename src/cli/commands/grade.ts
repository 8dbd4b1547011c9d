import { join } from 'node:path';
import { typedLine } from '../../base/command.ts';
import { groupByEach } from '../../base/group-by.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { listOf, plural } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { type ClassOptions, gradeClass } from '../../grade/class.ts';
import { gradeCourse } from '../../grade/course.ts';
import { noticeText } from '../../notices/notice.ts';
import { courseSummary } from '../../report/course/summary.ts';
import { classSummary } from '../../report/terminal/class-summary.ts';
import { awaitsTeacher, caseState } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';
import { loadCourse } from '../../spec/course.ts';
import { loadSpec } from '../../spec/load.ts';
import { DEFAULT_OUT } from '../../store/out-folder.ts';
import type { Define, Invocation } from '../invocation.ts';
import { paintFor, print, printError, printWarning, self, warnOnce } from '../print.ts';
import { progressBar } from '../progress.ts';
import { addShared, type RunOptions } from '../run-options.ts';

export const define: Define = (nim, invocation) => {
  const grade = nim
    .command('grade')
    .summary('grade a whole class, or a course')
    .description(
      'Grade every submission of a class, and write the class report, grades.csv, results.json and a feedback page for each student. Finished runs are cached, so run the same command again to continue after an interruption, to add late work, or to apply your edits to overrides.csv. Given a course file alone, it grades each assignment that has work.',
    )
    .argument('<spec>', 'a spec file, builtin:nim, or a course file')
    .argument(
      '[submissions]',
      "the LMS's download, zipped or not, or a folder with a folder, zip or file for each student",
    )
    .option('--out <dir>', 'the folder for the results', DEFAULT_OUT)
    .option('--roster <file>', 'a gradebook or a list of the class, for real names, sections and who handed in nothing')
    .option(
      '--only <id>',
      "grade only this student again, and keep the others' results; refused if the spec has changed",
    )
    .option(
      '--fresh',
      'run everything again, take nothing from the cache, and drop students whom this download no longer has',
    )
    .option(
      '--same-assignment',
      "take the folder's results for this assignment's, though the spec and the work have both changed",
    )
    .addHelpText(
      'after',
      `
Exit status: 0 everyone has a total, 1 some totals await you, 2 the job could not be done.

Examples:
  nim grade builtin:nim submissions.zip
  nim grade lab3.yaml class/ --out lab3-results --only 4821
  nim grade course.yaml --out results`,
    )
    .action(async (label: string, path: string | undefined, options: Options) => {
      invocation.status = path === undefined ? await ofCourse(label, options) : await ofClass(label, path, options);
    });
  addShared(grade, 'earlier', 'layout', 'sandbox', 'jobs', 'driver', 'cold');
};

type Options = RunOptions & ClassOptions & { out: string };

async function ofClass(label: string, path: string, options: Options): Promise<Invocation['status']> {
  const { results, reusedRuns } = await gradeClass(loadSpec(label), path, {
    ...options,
    onProgress: progressBar('Grading'),
  });
  print(classSummary(results, paintFor(process.stdout)));
  const clusters = results.similarity?.tooShort ? 0 : (results.similarity?.clusters.length ?? 0);
  if (clusters > 0) print(`The class report shows ${plural(clusters, 'cluster')} of similar programs.\n`);
  if (reusedRuns > 0) print(`Reused ${plural(reusedRuns, 'cached run')}; --fresh redoes them.\n`, process.stderr);
  printNextSteps(options.out, 'grades.csv, results.json, overrides.csv and feedback/');
  results.notices.forEach(warnOnce());
  return statusOf(results.results);
}

async function ofCourse(label: string, options: Options): Promise<Invocation['status']> {
  const course = loadCourse(label);
  const forOne = (['earlier', 'layout'] as const).find((name) => options[name]);
  if (forOne) throw new UserError(`--${forOne} is for one assignment, and ${label} is a course. Leave it out.`);
  const progressOf = (name: string) => progressBar(`Grading ${visible(shorten(name, 30))}`);
  const graded = await gradeCourse(course, { ...options, progressOf });
  print(courseSummary(graded, paintFor(process.stdout)));
  printNextSteps(options.out, 'grades.csv and a folder for each assignment');
  const { assignments } = graded;
  const told = groupByEach(assignments, ({ results }) => new Set(results?.notices.map(noticeText)));
  for (const [text, same] of told)
    printWarning(
      `${listOf(
        same.map(({ name }) => name),
        'and',
      )}: ${text}`,
    );
  for (const { name, problem } of assignments) if (problem) printError(`${name}: ${problem}`);
  return assignments.some(({ problem }) => problem)
    ? 2
    : statusOf(assignments.flatMap(({ results }) => results?.results ?? []));
}

function printNextSteps(out: string, beside: string): void {
  print(`Open ${join(out, 'index.html')}. Beside it are ${beside}.\n`);
  print(`To mark by hand, run: ${typedLine([...self(), 'review', ...(out === DEFAULT_OUT ? [] : [out])])}\n`);
}

function statusOf(results: readonly Result[]): Invocation['status'] {
  const awaiting = results.filter(awaitsTeacher);
  if (awaiting.some(({ cases }) => cases.some((each) => caseState(each) === 'error'))) return 2;
  return awaiting.length > 0 ? 1 : 0;
}
