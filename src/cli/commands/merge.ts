import { mergeFolders } from '../../store/merge/merge.ts';
import { resultsFolder } from '../../store/out-folder.ts';
import type { Define } from '../invocation.ts';
import { print } from '../print.ts';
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
      const merged = await mergeFolders(folder, copies.map(resultsFolder));
      print(mergeReport(merged, folder));
      invocation.status = needsTeacher(merged) ? 1 : 0;
    });
};
