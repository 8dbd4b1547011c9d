import { compareClass } from '../../grade/similarity.ts';
import { toJson } from '../../report/json.ts';
import { withHost } from '../../run/host.ts';
import { loadSpec } from '../../spec/load.ts';
import type { Define } from '../invocation.ts';
import { paintFor, print } from '../print.ts';
import { similarReport } from '../printouts/similar.ts';
import { addShared } from '../run-options.ts';

type Options = Parameters<typeof compareClass>[3] & { format: string };

export const define: Define = (nim) => {
  const similar = nim
    .command('similar')
    .summary('find submissions that are much alike')
    .description(
      'Find the submissions whose source is much alike, even if names, comments, layout and the order of functions differ. Nothing is run or uploaded, and no grade changes.',
    )
    .argument('<spec>', 'a spec file, or builtin:nim')
    .argument('<submissions>', "the class's submissions, as for `nim grade`")
    .addHelpText(
      'after',
      '\nExit status: 0 compared, whatever was found; 2 the job could not be done.\n\nExamples:\n  nim similar builtin:nim submissions.zip\n  nim similar lab3.yaml class/ --earlier 2025.zip --format json',
    )
    .action(async (label: string, path: string, options: Options) => {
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
    });
  addShared(similar, 'earlier', 'format', 'layout');
};
