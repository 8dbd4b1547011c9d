import { join } from 'node:path';
import { typedLine } from '../../base/command.ts';
import { plural } from '../../base/text/words.ts';
import { type ClassOptions, gradeClass } from '../../grade/class.ts';
import { classSummary } from '../../report/terminal/class-summary.ts';
import { awaitsTeacher, caseState } from '../../results/state.ts';
import { loadSpec } from '../../spec/load.ts';
import { DEFAULT_OUT } from '../../store/out-folder.ts';
import type { Define } from '../invocation.ts';
import { paintFor, print, self, warnOnce } from '../print.ts';
import { progressBar } from '../progress.ts';
import { addShared, type RunOptions } from '../run-options.ts';

export const define: Define = (nim, invocation) => {
  const grade = nim
    .command('grade')
    .summary('grade a whole class')
    .description(
      'Grade every submission of a class, and write the class report, grades.csv, results.json and a feedback page for each student. Finished runs are cached, so run the same command again to continue after an interruption, to add late work, or to apply your edits to overrides.csv.',
    )
    .argument('<spec>', 'a spec file, or builtin:nim')
    .argument(
      '<submissions>',
      "the LMS's download, zipped or not, or a folder with a folder, zip or file for each student",
    )
    .option('--out <dir>', 'the folder for the results', DEFAULT_OUT)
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
  nim grade lab3.yaml class/ --out lab3-results --only 4821`,
    )
    .action(async (label: string, path: string, options: RunOptions & ClassOptions & { out: string }) => {
      const settings = { ...options, onProgress: progressBar('Grading') };
      const { results, reusedRuns } = await gradeClass(loadSpec(label), path, settings);
      print(classSummary(results, paintFor(process.stdout)));
      const clusters = results.similarity?.tooShort ? 0 : (results.similarity?.clusters.length ?? 0);
      if (clusters > 0) print(`The class report shows ${plural(clusters, 'cluster')} of similar programs.\n`);
      if (reusedRuns > 0) print(`Reused ${plural(reusedRuns, 'cached run')}; --fresh redoes them.\n`, process.stderr);
      print(
        `Open ${join(options.out, 'index.html')}. Beside it are grades.csv, results.json, overrides.csv and feedback/.\n`,
      );
      const folder = options.out === DEFAULT_OUT ? [] : [options.out];
      print(`To mark by hand, run: ${typedLine([...self(), 'review', ...folder])}\n`);
      results.notices.forEach(warnOnce());
      const awaiting = results.results.filter(awaitsTeacher);
      const hasError = awaiting.some(({ cases }) => cases.some((each) => caseState(each) === 'error'));
      if (awaiting.length > 0) invocation.status = hasError ? 2 : 1;
    });
  addShared(grade, 'earlier', 'layout', 'sandbox', 'jobs', 'driver', 'cold');
};
