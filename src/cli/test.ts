import { type Command, Option } from 'commander';
import { writeAtomically } from '../base/files.ts';
import { UserError } from '../base/user-error.ts';
import { quote } from '../base/visible.ts';
import { suggest } from '../base/words.ts';
import type { Results } from '../grade/result.ts';
import { mergeResults, testSpec } from '../grade/test-spec.ts';
import { jsonReport } from '../report/json.ts';
import { type Paint, painter } from '../report/style.ts';
import { textReport } from '../report/text.ts';
import { withHost } from '../run/host.ts';
import { findSpecs } from '../spec/find.ts';
import { loadSpec } from '../spec/load.ts';
import type { Spec } from '../spec/spec.ts';
import type { Call } from './call.ts';
import { paintFor, print, printWarning, self } from './print.ts';
import { driverOption, jobsOption, type RunOptions, sandboxOption } from './run-options.ts';

const FORMATS = {
  text: (results: Results, paint: Paint) => textReport(results, { paint, self: self() }),
  json: (results: Results) => [...jsonReport(results)].join(''),
};

interface Options extends RunOptions {
  case?: string[];
  format: keyof typeof FORMATS;
  output?: string;
  submission?: string;
}

export function define(nim: Command, call: Call): void {
  nim
    .command('test')
    .summary("replay a spec's cases against one program")
    .description(
      "Replay each case against the spec's own program, a COMMAND, or one student's submission, and show the first difference of each failure.",
    )
    .usage('[options] [spec...] [-- COMMAND ARG...]')
    .argument('[spec...]', 'spec files, folders of them, or builtin:nim (default: specs/*.yaml)')
    .option('--submission <path>', "a student's file, zip or folder, run as the spec's `submission` says")
    .option('--case <name>', 'run only this case; may be repeated', (name, names: string[] = []) => [...names, name])
    .addOption(new Option('--format <format>', 'of the report').choices(Object.keys(FORMATS)).default('text'))
    .option('--output <file>', 'write the report there, and show the text one')
    .addOption(sandboxOption())
    .addOption(jobsOption())
    .addOption(driverOption())
    .addHelpText(
      'after',
      `
Exit status: 0 all cases passed, 1 a case failed, 2 the job could not be done.

Examples:
  nim test builtin:nim --submission proj02.py
  nim test specs/cli.yaml -- node cli.js
  nim test --format junit --output report.xml`,
    )
    .action(async (named: string[], options: Options) => {
      if (call.command && options.submission !== undefined)
        throw new UserError('Give --submission or `-- COMMAND`, not both.');
      const specs = select(loadAll(findSpecs(named)), options.case);
      const target = { command: call.command, submission: options.submission, sandbox: options.sandbox };
      const results = await withHost(options, async (host) => {
        const all = specs.map((spec) => testSpec(spec, host, target));
        await Promise.allSettled(all);
        return mergeResults(await Promise.all(all));
      });
      for (const warning of results.warnings) printWarning(warning);
      print(FORMATS[options.output ? 'text' : options.format](results, paintFor(process.stdout)));
      if (options.output) writeAtomically(options.output, FORMATS[options.format](results, painter(false)));
      const verdicts = results.results.flatMap(({ cases }) => cases.map(({ verdict }) => verdict));
      call.status = verdicts.includes('error') ? 2 : verdicts.every((verdict) => verdict === 'passed') ? 0 : 1;
    });
}

/** The mistakes of all the specs are reported together. */
function loadAll(labels: string[], updating = false): Spec[] {
  const mistakes: string[] = [];
  const specs = labels.flatMap((label) => {
    try {
      return [loadSpec(label, { updating })];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(error.message);
      return [];
    }
  });
  if (mistakes.length > 0) throw new UserError(mistakes.join('\n'));
  return specs;
}

function select(specs: Spec[], names: string[] | undefined): Spec[] {
  const known = specs.flatMap(({ cases }) => cases.map(({ name }) => name));
  const empty = specs.find(({ cases }) => cases.length === 0);
  if (empty && (!names || known.length === 0))
    throw new UserError(`${empty.label} has no cases, so there is nothing to run. Add one with \`nim record\`.`);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no case ${quote(unknown)}. ${suggest(unknown, known)}`);
  return specs
    .map((spec) => ({ ...spec, cases: spec.cases.filter(({ name }) => names?.includes(name) ?? true) }))
    .filter(({ cases }) => cases.length > 0);
}
