import { join } from 'node:path';
import type { Command } from 'commander';
import { plural } from '../base/words.ts';
import { type ClassOptions, gradeClass } from '../grade/class.ts';
import { DEFAULT_OUT, OutFolder } from '../grade/out-folder.ts';
import { CLASS_REPORT_NAMES, classReports } from '../report/class-reports.ts';
import { awaitsTeacher } from '../report/facts.ts';
import { classSummary } from '../report/summary.ts';
import { withHost } from '../run/host.ts';
import { loadSpec } from '../spec/load.ts';
import { type Call, refuseCommand } from './call.ts';
import { paintFor, print, warnOnce } from './print.ts';
import { progressBar } from './progress.ts';
import { driverOption, jobsOption, layoutOption, type RunOptions, sandboxOption } from './run-options.ts';

export function define(nim: Command, call: Call): void {
  nim
    .command('grade')
    .summary('grade a whole class')
    .description(
      'Grade every submission of a class, and write index.html, grades.csv, results.json and a feedback page for each student. Finished work is kept, so the same command carries on after an interruption, and applies your edits to overrides.csv.',
    )
    .argument('<spec>', 'a spec file, or builtin:nim')
    .argument(
      '<submissions>',
      "the LMS's download, zipped or not, or a folder with a folder, zip or file for each student",
    )
    .option('--out <dir>', 'where to write', DEFAULT_OUT)
    .option('--only <id>', "regrade this student, and keep the others' results")
    .option('--fresh', 'redo everything, and reuse no kept work')
    .addOption(layoutOption())
    .addOption(sandboxOption())
    .addOption(jobsOption())
    .addOption(driverOption())
    .addHelpText(
      'after',
      `
Exit status: 0 everyone has a total, 1 some totals await you, 2 the job could not be done.

Examples:
  nim grade builtin:nim submissions.zip
  nim grade lab3.yaml class/ --out lab3-results --only 4821`,
    )
    .action(async (label: string, path: string, options: RunOptions & ClassOptions & { out: string }) => {
      refuseCommand(call, 'grade');
      const spec = loadSpec(label);
      const out = await OutFolder.open(options.out);
      try {
        out.checkFree(CLASS_REPORT_NAMES);
        const onWarning = warnOnce();
        const { results, reusedRuns } = await withHost(options, (host) =>
          gradeClass(spec, path, out, host, { ...options, onWarning, onProgress: progressBar('Grading') }),
        );
        out.publish(classReports(results));
        print(classSummary(results, paintFor(process.stdout)));
        if (reusedRuns > 0) print(`Reused ${plural(reusedRuns, 'kept run')}; --fresh redoes them.\n`, process.stderr);
        print(
          `Open ${join(options.out, 'index.html')}. Beside it are grades.csv, results.json, overrides.csv and feedback/.\n`,
        );
        results.warnings.forEach(onWarning);
        const waiting = results.results.filter(awaitsTeacher);
        const failed = waiting.some(({ cases }) =>
          cases.some(({ verdict, score }) => verdict === 'error' && score === null),
        );
        call.status = failed ? 2 : waiting.length > 0 ? 1 : 0;
      } finally {
        out.release();
      }
    });
}
