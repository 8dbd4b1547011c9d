import { appendFileSync } from 'node:fs';
import { Option } from 'commander';
import type { Updates } from '../../author/update/update.ts';
import { refuseForeign, writeOutput } from '../../base/disk/output-file.ts';
import { portablePath } from '../../base/disk/paths.ts';
import { listOfFew } from '../../base/text/words.ts';
import { causeOf, UserError } from '../../base/user-error.ts';
import type { Shard } from '../../grade/select.ts';
import type { Target } from '../../grade/test-spec.ts';
import { annotations, stepSummary } from '../../report/ci/github.ts';
import { junitReport } from '../../report/ci/junit.ts';
import { jsonReport } from '../../report/json.ts';
import { type Paint, painter } from '../../report/terminal/style.ts';
import { textReport } from '../../report/terminal/test-report.ts';
import { isFailure } from '../../results/state.ts';
import type { Results } from '../../results/types.ts';
import { withHost } from '../../run/host.ts';
import { findSpecs } from '../../spec/find.ts';
import type { Spec } from '../../spec/types.ts';
import type { Define } from '../invocation.ts';
import { Asker } from '../loop/ask.ts';
import { runRound } from '../loop/round.ts';
import { type Watcher, watch } from '../loop/watch.ts';
import { repeated, shard, wholeNumber } from '../option-values.ts';
import { paintFor, print, printWarning, self, warnOnce } from '../print.ts';
import { updateReport } from '../printouts/update.ts';
import { addShared, formatOption, type RunOptions } from '../run-options.ts';

const FORMATS = {
  text: (results: Results, paint: Paint) => textReport(results, { paint, self: self() }),
  junit: (results: Results) => junitReport(results, self()),
  json: (results: Results) => [...jsonReport(results)].join(''),
};

interface Options extends RunOptions {
  case?: string[];
  choose?: string[];
  format: keyof typeof FORMATS;
  output?: string;
  submission?: string;
  update?: boolean;
  interactive?: boolean;
  watch?: boolean;
  shard?: Shard;
  repeat?: number;
  keep?: boolean;
}

export const define: Define = (nim, invocation) => {
  const test = nim
    .command('test')
    .summary("replay a spec's cases against one program")
    .description(
      "Run each case against the spec's reference, a COMMAND in a copy of the current folder, or one student's submission, and show where each failure differs.",
    )
    .usage('[options] [spec...] [-- COMMAND ARG...]')
    .argument(
      '[spec...]',
      'specs, folders with specs in or below them, Markdown pages, cram files or builtin:nim (default: specs)',
    )
    .option('--submission <path>', "a student's file, zip or folder to test; a single file may have any name")
    .option(
      '--choose <file>',
      'the file to grade, where the submission has several that could be it; may be repeated',
      repeated,
    )
    .option(
      '--case <name>',
      'run only this case, or those that a glob such as "add*" matches, and those that they need; may be repeated',
      repeated,
    )
    .option('--shard <part>', 'run only one part of the cases, such as 1/4', shard)
    .option('--repeat <n>', 'run every case this many times, and name and fail those that vary', wholeNumber(1, 10_000))
    .addOption(
      new Option(
        '--keep',
        'keep a copy of the folder of each case that fails, and say where; refused with --submission',
      ).conflicts('submission'),
    )
    .addOption(
      new Option(
        '--watch',
        'run again whenever a spec, its files or the project change; refused with --update',
      ).conflicts('update'),
    )
    .addOption(formatOption(Object.keys(FORMATS)))
    .option('--output <file>', 'write the report to this file, and print the text report')
    .option(
      '--update',
      'first save what the program prints as the expected text, where that is missing or differs; refused with --submission',
    )
    .option(
      '--interactive',
      'as --update, but show each whole difference and ask first; a changed exit status can be accepted too',
    )
    .addHelpText(
      'after',
      `
Exit status: 0 all cases passed or were skipped, 1 a case failed, 2 the job could not be done.

Examples:
  nim test builtin:nim --submission proj02.py
  nim test specs/cli.yaml -- node cli.js
  nim test --format junit --output report.xml`,
    )
    .action(async (named: string[], options: Options) => {
      const { submission, choose: chosen, sandbox, keep } = options;
      if ((options.update || options.interactive) && submission !== undefined) {
        throw new UserError(
          `--${options.update ? 'update' : 'interactive'} would make a student's output the expected one. Run it against the reference, without --submission.`,
        );
      }
      const target = { command: invocation.command, submission, chosen, sandbox, keep };
      const asker = options.interactive ? new Asker(sideStream(options)) : undefined;
      const round = async (watcher?: Watcher) => {
        invocation.status = await testOnce(named, target, options, asker, watcher);
      };
      await (options.watch ? watch(named, target, round) : round()).finally(() => asker?.close());
    });
  addShared(test, 'sandbox', 'jobs', 'driver', 'cold');
};

/** Gives the exit status. */
async function testOnce(
  named: string[],
  target: Target,
  options: Options,
  asker?: Asker,
  watcher?: Watcher,
): Promise<0 | 1 | 2> {
  const { output, format } = options;
  if (output) refuseForeign(output, '--output');
  const side = sideStream(options);
  let wasRefused = false;
  const tell = (label: string, updates: Updates) => {
    print(updateReport(label, updates, paintFor(side), asker !== undefined), side);
    for (const { place } of updates.written) watcher?.onWrite(place);
    wasRefused ||= updates.refused.length > 0;
  };
  const update = options.update || asker ? { ask: asker?.begin(), tell } : undefined;
  const labels = findSpecs(named, (withheld) => printWarning(withheldSpecs(withheld)));
  const onLoad = (specs: Spec[]) => watcher?.onLoad(specs);
  const results = await withHost(options, (host) => runRound({ ...options, labels, target, update, onLoad }, host));

  results.notices.forEach(warnOnce());
  print(FORMATS[output ? 'text' : format](results, paintFor(process.stdout)));
  if (output) {
    writeOutput(output, FORMATS[format](results, painter(false)), '--output');
    watcher?.onWrite(output);
  }
  if (process.env.GITHUB_ACTIONS === 'true') tellGitHub(results, side);
  const failures = results.results.flatMap(({ cases }) => cases.filter(isFailure));
  if (failures.some(({ verdict }) => verdict === 'error')) return 2;
  return failures.length > 0 || wasRefused ? 1 : 0;
}

function withheldSpecs(labels: string[]): string {
  return `Not run: ${listOfFew(labels, 5)}. What lies below the folder of a spec with "submission", or of a course, may be a student's. Name those that are yours.`;
}

/** For what is not the report. */
function sideStream({ format, output }: Options): NodeJS.WriteStream {
  return format === 'text' || output !== undefined ? process.stdout : process.stderr;
}

/** Annotates the failures, and adds to the step summary. */
function tellGitHub(results: Results, stream: NodeJS.WriteStream): void {
  const { GITHUB_WORKSPACE = '.', GITHUB_STEP_SUMMARY } = process.env;
  // These are our own commands, so they do not go through `print`.
  stream.write(annotations(results, (path) => portablePath(GITHUB_WORKSPACE, path)));
  try {
    if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, stepSummary(results));
  } catch (error) {
    printWarning(`Cannot write the step summary: ${causeOf(error)}.`);
  }
}
