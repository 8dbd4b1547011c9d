import { type Command, Option } from 'commander';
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
import { type Invocation, wholeNumber } from '../invocation.ts';
import { paintFor, print, warnOnce } from '../print.ts';
import { explorationReport } from '../printouts/explore.ts';
import { progressBar } from '../progress.ts';
import { driverOption, jobsOption, layoutOption, type RunOptions, sandboxOption } from '../run-options.ts';

export function define(nim: Command, invocation: Invocation): void {
  nim
    .command('explore')
    .summary("find the bugs that a spec's cases miss")
    .description(
      "Search for input on which a COMMAND, or students who pass every case, part ways with the spec's reference, and shrink it to a short dialogue. No grade changes.",
    )
    .usage('[options] <spec> [submissions | -- COMMAND ARG...]')
    .argument('<spec>', 'a spec with a reference, or builtin:nim')
    .argument('[submissions]', 'a class, as for `nim grade`')
    .option('--seed <n>', 'another seed tries other dialogues', wholeNumber(-(2 ** 31), 2 ** 32 - 1), 1)
    .option('--runs <n>', 'how many dialogues to try on each program', wholeNumber(1, 1_000_000), DEFAULT_RUNS)
    .option(
      '--save <spec>',
      'add the fewest cases that expose all that was found, worth 0 points, to this spec, new or existing',
    )
    .option('--results <dir>', 'the folder of `nim grade`, whose overrides.csv says which files you chose', DEFAULT_OUT)
    .addOption(new Option('--format <format>', 'of the report').choices(['text', 'json']).default('text'))
    .addOption(layoutOption())
    .addOption(sandboxOption())
    .addOption(jobsOption())
    .addOption(driverOption())
    .addHelpText(
      'after',
      '\nExit status: 0 no difference found, 1 a difference found, 2 the job could not be done.\n\nExamples:\n  nim explore builtin:nim -- python3 proj02.py\n  nim explore lab3.yaml submissions.zip --save lab3.yaml',
    )
    .action(
      async (
        label: string,
        path: string | undefined,
        options: RunOptions & ExploreOptions & { save?: string; format: string },
      ) => {
        const { command } = invocation;
        if ((path === undefined) === (command === undefined)) {
          throw new UserError('Say what to explore: either a class of submissions, or `-- COMMAND`.');
        }
        const spec = loadSpec(label);
        const settings = { ...options, onWarning: warnOnce(), onProgress: progressBar('Exploring') };
        const { exploration, cases } = await withHost(options, (host) =>
          command ? exploreCommand(spec, command, host, settings) : exploreClass(spec, path ?? '', host, settings),
        );
        exploration.warnings.forEach(settings.onWarning);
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
      },
    );
}
