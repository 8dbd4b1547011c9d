import type { Command } from 'commander';
import { compareClass } from '../../grade/similarity.ts';
import type { LayoutName } from '../../lms/systems/index.ts';
import { toJson } from '../../report/json.ts';
import { withHost } from '../../run/host.ts';
import { loadSpec } from '../../spec/load.ts';
import { type Invocation, refuseCommand } from '../invocation.ts';
import { paintFor, print } from '../print.ts';
import { similarReport } from '../printouts/similar.ts';
import { earlierOption, formatOption, layoutOption } from '../run-options.ts';

export function define(nim: Command, invocation: Invocation): void {
  nim
    .command('similar')
    .summary('find submissions that are much alike')
    .description(
      'Find the submissions whose source is much alike, even if names, comments, layout and the order of functions differ. Nothing is run or uploaded, and no grade changes.',
    )
    .argument('<spec>', 'a spec file, or builtin:nim')
    .argument('<submissions>', "the class's submissions, as for `nim grade`")
    .addOption(earlierOption())
    .addOption(formatOption(['text', 'json']))
    .addOption(layoutOption())
    .addHelpText(
      'after',
      '\nExit status: 0 compared, whatever was found; 2 the job could not be done.\n\nExamples:\n  nim similar builtin:nim submissions.zip\n  nim similar lab3.yaml class/ --earlier 2025.zip --format json',
    )
    .action(
      async (label: string, path: string, options: { format: string; layout?: LayoutName; earlier?: string[] }) => {
        refuseCommand(invocation, 'similar');
        const spec = loadSpec(label);
        const { similarity, pairs, names } = await withHost({}, ({ scratch }) =>
          compareClass(spec, path, scratch, options),
        );
        const { earlier, ...found } = similarity;
        print(
          options.format === 'json'
            ? `${toJson({ format: 1, ...found, pairs })}\n`
            : similarReport(similarity, names, paintFor(process.stdout)),
        );
      },
    );
}
