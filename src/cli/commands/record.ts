import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { onExit } from 'signal-exit';
import { DataFiles } from '../../author/data-files.ts';
import { recordCase } from '../../author/record.ts';
import { findSamples, importSamples } from '../../author/samples.ts';
import { UserError } from '../../base/user-error.ts';
import { quote, visible } from '../../base/visible.ts';
import { listOf, plural } from '../../base/words.ts';
import { trustedProgram } from '../../grade/reference/program.ts';
import { doesNotRepeat } from '../../judge/explain.ts';
import { runCase } from '../../replay/run-case.ts';
import { type Host, withHost } from '../../run/host.ts';
import { addCases, freeName } from '../../spec/edit/save.ts';
import { findSpecs } from '../../spec/find.ts';
import { callsKind } from '../../spec/kinds/calls.ts';
import { loadToEdit } from '../../spec/load.ts';
import type { Spec } from '../../spec/types.ts';
import type { Call } from '../call.ts';
import { paintFor, print, printWarning } from '../print.ts';
import { disagrees, filesInWords, importedReport } from '../printouts/record.ts';
import { driverOption, type RunOptions } from '../run-options.ts';

interface Options extends RunOptions {
  case?: string;
  arg?: string[];
  from?: string[];
}

export function define(nim: Command, call: Call): void {
  nim
    .command('record')
    .summary('add cases by using the program, or from sample runs')
    .description(
      'Use the reference program, and save what you type and what it shows as a new case. Ctrl-D ends the case at a prompt; Ctrl-C saves nothing.',
    )
    .usage('[options] [spec] [-- COMMAND ARG...]')
    .argument('[spec]', 'the spec to add to (default: the only one in specs/)')
    .option('--case <name>', 'the name of the new case (default: Case N)')
    .option(
      '--arg <word>',
      'add a word to the command, for this case; may be repeated',
      (word, words: string[] = []) => [...words, word],
    )
    .option(
      '--from <file...>',
      'instead, take sample runs pasted from a handout, or pairs such as input1.txt and output1.txt, or a folder of them',
    )
    .addOption(driverOption())
    .addHelpText(
      'after',
      '\nExit status: 0 all was added, 1 a sample disagrees with the reference (it is added too, if its inputs are clear), 2 the job could not be done.\n\nExamples:\n  nim record --case "a losing game"\n  nim record lab3.yaml --from sample1.txt sample2.txt\n  nim record lab3.yaml --from tests/',
    )
    .action(async (named: string | undefined, options: Options) => {
      const [label = '', ...others] = findSpecs(named === undefined ? [] : [named]);
      if (others.length > 0) {
        throw new UserError(`There are several specs. Name one: ${listOf([label, ...others], 'or')}.`);
      }
      if (options.from && (options.case || options.arg)) {
        throw new UserError('--from names each case after its file, and takes no --case or --arg.');
      }
      const spec = loadToEdit(label);
      await withHost(options, (host) =>
        options.from ? fromFiles(spec, options.from, host, call) : fromPerson(spec, options, host, call),
      );
    });
}

async function fromPerson(spec: Spec, options: Options, host: Host, call: Call): Promise<void> {
  const name = options.case ?? freeName(`Case ${spec.cases.length + 1}`, spec);
  if (freeName(name, spec) !== name || name.trim() === '') {
    throw new UserError(`The name ${quote(name)} is taken, or empty. Choose another with --case.`);
  }
  const base = { ...spec.defaults, name, args: options.arg ?? spec.defaults.args };
  const program = await trustedProgram({ ...spec, cases: [base] }, host, call.command);
  const paint = paintFor(process.stderr);
  print(
    paint('dim', `Recording ${quote(name)}. Ctrl-D ends it at a prompt, and Ctrl-C saves nothing.\n`),
    process.stderr,
  );
  const lines = createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity })[Symbol.asyncIterator]();
  const nextLine = async (): Promise<string | undefined> => (await lines.next()).value;
  const data = new DataFiles(spec);
  let lastShown = '\n';
  const show = (output: string) => {
    lastShown = output || lastShown;
    print(output);
  };
  const recorded = await recordCase(data.offeredTo(base), program, {
    readLine: async (isSecret) => (isSecret && process.stdin.isTTY ? unseen(nextLine) : nextLine()),
    show,
    echoes: process.stdin.isTTY === true,
  }).finally(() => {
    process.stdin.destroy();
    if (!lastShown.endsWith('\n')) print('\n');
  });
  recorded.files = data.keyFor([...base.args, ...(recorded.input ?? [])]);
  addCases(spec, [recorded]);
  let ending = '';
  if (recorded.end === 'waiting') ending = ', which ends at that prompt';
  else if (recorded.exit) ending = `, which expects exit status ${recorded.exit}`;
  print(
    `${paint('green', `Saved ${quote(name)} to ${visible(spec.label)}`)}: ${plural(recorded.input?.length ?? 0, 'input')}${filesInWords(recorded)}${ending}.\n`,
    process.stderr,
  );
  const saved = loadToEdit(spec.label).cases.at(-1);
  if (saved && (await runCase(saved, program)).mismatch) printWarning(doesNotRepeat(name));
}

async function fromFiles(spec: Spec, files: string[], host: Host, call: Call): Promise<void> {
  const hasReference = call.command ?? spec.program ?? spec.solution;
  const program = hasReference
    ? await trustedProgram(
        { ...spec, cases: [spec.defaults, callsKind.start({ ...spec.defaults, module: spec.submission?.files[0] })] },
        host,
        call.command,
      )
    : undefined;
  const imported = await importSamples(spec, findSamples(files), program);
  addCases(
    spec,
    imported.flatMap(({ added }) => added ?? []),
  );
  print(importedReport(spec.label, imported, paintFor(process.stdout)));
  call.status = imported.some(disagrees) ? 1 : 0;
}

/** The terminal still edits the line, but shows none of it. Node's own raw mode would turn both off. */
async function unseen<Value>(read: () => Promise<Value>): Promise<Value> {
  const stty = (setting: string) => spawnSync('stty', [setting], { stdio: ['inherit', 'ignore', 'ignore'] });
  const unhook = onExit(() => void stty('echo'));
  stty('-echo');
  try {
    return await read();
  } finally {
    stty('echo');
    unhook();
  }
}
