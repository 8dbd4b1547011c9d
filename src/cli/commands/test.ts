import { appendFileSync } from 'node:fs';
import { updateSpec } from '../../author/update.ts';
import { allFinished } from '../../base/all-finished.ts';
import { refuseForeign, writeOutput } from '../../base/disk/output-file.ts';
import { portablePath } from '../../base/disk/paths.ts';
import { causeOf, UserError } from '../../base/user-error.ts';
import { prepareRunner } from '../../grade/set-aside.ts';
import { selectCases, testSpec } from '../../grade/test-spec.ts';
import { IF_IT_VARIES } from '../../judge/explain.ts';
import type { Notice } from '../../notices/notice.ts';
import { mergeResults } from '../../replay/replay-spec.ts';
import { annotations, stepSummary } from '../../report/ci/github.ts';
import { junitReport } from '../../report/ci/junit.ts';
import { jsonReport } from '../../report/json.ts';
import { type Paint, painter } from '../../report/terminal/style.ts';
import { textReport } from '../../report/terminal/test-report.ts';
import { isFailure } from '../../results/state.ts';
import type { Results } from '../../results/types.ts';
import { withHost } from '../../run/host.ts';
import { findSpecs } from '../../spec/find.ts';
import { loadAll, loadSpec, loadToEdit } from '../../spec/load.ts';
import type { Define } from '../invocation.ts';
import { repeated } from '../option-values.ts';
import { paintFor, print, printWarning, self, warnOnce } from '../print.ts';
import { updateReport } from '../printouts/update.ts';
import { withNotice } from '../progress.ts';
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
}

type Updated = { label: string; name: string };

export const define: Define = (nim, invocation) => {
  const test = nim
    .command('test')
    .summary("replay a spec's cases against one program")
    .description(
      "Run each case against the spec's reference, a COMMAND in a copy of the current folder, or one student's submission, and show the first difference of each failure.",
    )
    .usage('[options] [spec...] [-- COMMAND ARG...]')
    .argument('[spec...]', 'spec files, folders of them, or builtin:nim (default: specs/*.yaml)')
    .option('--submission <path>', "a student's file, zip or folder to test; a single file may have any name")
    .option(
      '--choose <file>',
      'the file to grade, where the submission has several that could be it; may be repeated',
      repeated,
    )
    .option('--case <name>', 'run only this case, and those that it needs; may be repeated', repeated)
    .addOption(formatOption(Object.keys(FORMATS)))
    .option('--output <file>', 'write the report to this file, and print the text report')
    .option(
      '--update',
      'first save what the program prints as the expected text, where that is missing or differs; refused with --submission',
    )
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
      if (options.update && options.submission !== undefined) {
        throw new UserError(
          "--update would make a student's output the expected one. Run it against the reference, without --submission.",
        );
      }
      if (options.output) refuseForeign(options.output, '--output');
      const labels = findSpecs(named);
      const { submission, choose: chosen, sandbox } = options;
      const target = { command: invocation.command, submission, chosen, sandbox };
      const isTextOut = options.format === 'text' || options.output !== undefined;
      const sideStream = isTextOut ? process.stdout : process.stderr;
      const results = await withHost(options, async (host) => {
        const updated: Updated[] = [];
        if (options.update) {
          const all = loadAll(labels, loadToEdit);
          for (const spec of selectCases(all, options.case, { withNeeded: false })) {
            const whole = all.find(({ file }) => file === spec.file) ?? spec;
            const updates = await updateSpec(
              whole,
              spec.cases,
              await prepareRunner(
                selectCases(
                  [whole],
                  spec.cases.map(({ name }) => name),
                )[0] ?? spec,
                host,
                invocation.command,
              ),
            );
            print(updateReport(spec.label, updates, paintFor(sideStream)), sideStream);
            if (updates.refused.length > 0) invocation.status = 1;
            updated.push(...updates.written.map(({ name }) => ({ label: spec.label, name })));
          }
        }
        // What could not be recorded is still missing after an update, and fails as such.
        const specs = selectCases(loadAll(labels, options.update ? loadToEdit : loadSpec), options.case);
        const running = allFinished(specs.map((spec) => testSpec(spec, host, target)));
        const merged = mergeResults(
          await withNotice('Still running. A program that never ends is stopped at its time limit.', running),
        );
        merged.notices.push(...unrepeatable(merged, updated));
        return merged;
      });
      results.notices.forEach(warnOnce());
      print(FORMATS[options.output ? 'text' : options.format](results, paintFor(process.stdout)));
      if (options.output) writeOutput(options.output, FORMATS[options.format](results, painter(false)), '--output');
      if (process.env.GITHUB_ACTIONS === 'true') tellGitHub(results, sideStream);
      const verdicts = results.results.flatMap(({ cases }) => cases.filter(isFailure).map(({ verdict }) => verdict));
      if (verdicts.length > 0) invocation.status = verdicts.includes('error') ? 2 : 1;
    });
  addShared(test, 'sandbox', 'jobs', 'driver', 'cold');
};

/** A case that differs from what it printed a moment ago. */
function unrepeatable({ results }: Results, updated: readonly Updated[]): Notice[] {
  return updated
    .filter(({ label, name }) => {
      const again = results.find(({ specFile }) => specFile === label)?.cases.find((each) => each.name === name);
      return again?.mismatch && again.mismatch.in !== 'contains' && again.mismatch.in !== 'judge';
    })
    .map(({ name }) => ({ code: 'not-repeated', facts: { name, advice: IF_IT_VARIES } }));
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
