import { visible } from '../../base/text/visible.ts';
import { CourseFolder } from '../../store/course.ts';
import { mergeCourse } from '../../store/merge/course.ts';
import { mergeFolders } from '../../store/merge/merge.ts';
import { resultsFolder } from '../../store/out-folder.ts';
import type { Define } from '../invocation.ts';
import { print, printError } from '../print.ts';
import { mergeReport, needsTeacher } from '../printouts/merge.ts';

export const define: Define = (nim, invocation) => {
  nim
    .command('merge')
    .summary('bring in the decisions made in copies of an output folder')
    .description(
      'Bring in the marks, deductions and comments that were made in copies of an output folder. It can be repeated, and the copies are only read. Where two marks clash, the grade is held until you pick one in `nim review`.',
    )
    .argument('<dir>', 'the folder that `nim grade` wrote')
    .argument('<copy...>', 'copies of it in which others have marked')
    .addHelpText(
      'after',
      '\nExit status: 0 merged; 1 merged, and something awaits you; 2 the job could not be done.\n\nExample:\n  nim merge nim-results from-ann from-bob',
    )
    .action(async (path: string, copies: string[]) => {
      const folder = resultsFolder(path);
      const course = CourseFolder.at(folder);
      if (course) {
        const all = await mergeCourse(course, copies);
        for (const each of all) {
          if ('problem' in each) printError(`${each.name}: ${each.problem}`);
          else print(`${visible(each.name)}\n${mergeReport(each.merged, each.folder).replace(/^(?=.)/gm, '  ')}`);
        }
        if (all.some((each) => 'merged' in each && needsTeacher(each.merged))) invocation.status = 1;
        if (all.some((each) => 'problem' in each)) invocation.status = 2;
      } else {
        const merged = await mergeFolders(folder, copies.map(resultsFolder));
        print(mergeReport(merged, folder));
        invocation.status = needsTeacher(merged) ? 1 : 0;
      }
      const whole = course ?? CourseFolder.around(folder);
      await whole?.publish(await whole.settle());
    });
};
