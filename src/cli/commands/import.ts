import { typedLine } from '../../base/command.ts';
import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { type Imported, importSuite } from '../../import/import.ts';
import { withHost } from '../../run/host.ts';
import { isYamlName } from '../../spec/yaml.ts';
import type { Define } from '../invocation.ts';
import { print, self } from '../print.ts';
import { withNotice } from '../progress.ts';

export const define: Define = (nim, invocation) => {
  nim
    .command('import')
    .summary('write a spec from GitHub Classroom, VPL or Kattis tests')
    .description(
      'Write a spec from the tests of GitHub Classroom, Moodle VPL or a Kattis problem package, and name what it cannot say. A program that comes with them is tried in the sandbox, and is the solution if it passes.',
    )
    .argument('<path>', "a repository, a folder or a package, or the tests' own file")
    .option('--out <spec>', 'the file to write, which must be new (default: NAME.yaml, after the assignment)')
    .addHelpText(
      'after',
      `
Exit status: 0 all was converted, 1 some was left out and named, 2 the job could not be done.

Examples:
  nim import lab3-solution --out lab3.yaml
  nim import vpl_evaluate.cases`,
    )
    .action(async (path: string, { out }: { out?: string }) => {
      if (out !== undefined && !isYamlName(out)) {
        throw new UserError(`A spec's name ends in .yaml. Write: --out ${typedLine([`${out}.yaml`])}`);
      }
      const imported = await withHost({}, (host) =>
        withNotice('Trying the program that came with the tests.', importSuite(path, out, host)),
      );
      print(textOf(summary(imported).map(visible)));
      if (imported.leftOut.length > 0) invocation.status = 1;
    });
};

function summary({ spec: { label, cases, solution }, from, leftOut, notes }: Imported): string[] {
  const points = Number(cases.reduce((total, each) => total + each.points, 0).toFixed(2));
  const hidden = cases.filter((each) => each.hidden).length;
  const list = (title: string, items: string[]) =>
    items.length > 0 ? ['', title, ...items.map((item) => `  - ${item}`)] : [];
  const next = typedLine([...self(), 'test', label, ...(solution ? [] : ['--submission', 'PATH'])]);
  return [
    `Wrote ${label} from ${from}: ${plural(cases.length, 'case')}${hidden > 0 ? ` (${hidden} hidden)` : ''}, ${plural(points, 'point')}.`,
    ...list('Notes:', notes),
    ...list('Left out:', leftOut),
    '',
    leftOut.length > 0
      ? 'See to what was left out before you grade. The spec lists it too.'
      : `Nothing was left out. Try it: ${next}`,
  ];
}
