import { saveExplored } from '../../author/save-explored.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { type ExploreOptions, exploreClass, exploreCommand } from '../../explore/explore.ts';
import { DEFAULT_RUNS } from '../../explore/search.ts';
import { toJson } from '../../report/json.ts';
import { withHost } from '../../run/host.ts';
import { loadSpec } from '../../spec/load.ts';
import { DEFAULT_OUT } from '../../store/out-folder.ts';
import type { Define } from '../invocation.ts';
import { seedNumber, wholeNumber } from '../option-values.ts';
import { paintFor, print, warnOnce } from '../print.ts';
import { explorationReport } from '../printouts/explore.ts';
import { progressBar } from '../progress.ts';
import { addShared, type RunOptions } from '../run-options.ts';

type Options = RunOptions & ExploreOptions & { save?: string; format: string };

export const define: Define = (nim, invocation) => {
  const explore = nim
    .command('explore')
    .summary("find the bugs that a spec's cases miss")
    .description(
      "Search for input on which a program differs from the spec's reference, and shorten it to a few lines. The program is COMMAND, or that of each student who passes every case. No grade changes.",
    )
    .usage('[options] <spec> [submissions | -- COMMAND ARG...]')
    .argument('<spec>', 'a spec with a reference, or builtin:nim')
    .argument('[submissions]', "the class's submissions, as for `nim grade`")
    .option('--seed <n>', 'the seed of the search; another seed tries other dialogues', seedNumber, 1)
    .option('--runs <n>', 'how many dialogues to try on each program', wholeNumber(1, 1_000_000), DEFAULT_RUNS)
    .option('--save <spec>', 'add cases that show the differences to this spec, new or existing, worth 0 points each')
    .option('--results <dir>', 'the folder that `nim grade` wrote, to use the files that you chose there', DEFAULT_OUT)
    .addHelpText(
      'after',
      '\nExit status: 0 no difference found, 1 a difference found, 2 the job could not be done.\n\nExamples:\n  nim explore builtin:nim -- python3 proj02.py\n  nim explore lab3.yaml submissions.zip --save lab3.yaml',
    )
    .action(async (label: string, path: string | undefined, options: Options) => {
      const { command } = invocation;
      if ((path === undefined) === (command === undefined)) {
        throw new UserError('Say what to explore: either a class of submissions, or `-- COMMAND`.');
      }
      const spec = loadSpec(label);
      const settings = { ...options, onNotice: warnOnce(), onProgress: progressBar('Exploring') };
      const { exploration, cases } = await withHost(options, (host) =>
        command ? exploreCommand(spec, command, host, settings) : exploreClass(spec, path ?? '', host, settings),
      );
      print(
        options.format === 'json'
          ? `${toJson(exploration)}\n`
          : explorationReport(exploration, paintFor(process.stdout)),
      );
      if (options.save !== undefined) {
        const saved = cases.length > 0 ? saveExplored(spec, cases, options.save) : 0;
        print(
          saved > 0
            ? `Added ${plural(saved, 'case')} to ${visible(options.save)}, worth 0 points until you give them some.\n`
            : 'There is no new case to save.\n',
          process.stderr,
        );
      }
      if (exploration.faults.length > 0) invocation.status = 1;
      if (exploration.students?.some(({ status }) => status === 'error')) invocation.status = 2;
    });
  addShared(explore, 'format', 'layout', 'sandbox', 'jobs', 'driver', 'cold');
};
