import { existsSync, rmSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { DataFiles } from '../../author/data-files.ts';
import { findSamples } from '../../author/from/find-samples.ts';
import { addFromFiles } from '../../author/from/from-files.ts';
import { initForTests, initSpec } from '../../author/init.ts';
import { Person } from '../../author/record/person.ts';
import { recordCase, STOP_KEY } from '../../author/record/record.ts';
import { inFreshFolder, saveFirstThatRepeats } from '../../author/record/save.ts';
import { type Command, typedLine } from '../../base/command.ts';
import { type TerminalSize, USUAL_SIZE } from '../../base/terminal/size.ts';
import { quote, visible } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { trustedProgram } from '../../grade/reference/program.ts';
import { doesNotRepeat } from '../../judge/explain.ts';
import { type Host, withHost } from '../../run/host.ts';
import { freeName, type NewCase } from '../../spec/edit/save.ts';
import { findSpecs } from '../../spec/find.ts';
import { loadToEdit } from '../../spec/load.ts';
import type { Spec } from '../../spec/types.ts';
import { isYamlName } from '../../spec/yaml.ts';
import type { Define, Invocation } from '../invocation.ts';
import { Mirror } from '../mirror.ts';
import { repeated } from '../option-values.ts';
import { paintFor, print, printWarning, self } from '../print.ts';
import { fallsShort, importedReport, recordedInWords } from '../printouts/record.ts';
import { addShared, type RunOptions } from '../run-options.ts';

interface Options extends RunOptions {
  case?: string;
  arg?: string[];
  from?: string[];
}

export const define: Define = (nim, invocation) => {
  const record = nim
    .command('record')
    .summary('add cases by using the program, or from sample runs')
    .description(
      'Run the reference for you to use, and save what you type and what it shows as a new case. At a prompt, Ctrl-D ends the case and Ctrl-C saves nothing. A menu or a full-screen program gets those keys itself, so there Ctrl-] ends the case.',
    )
    .usage('[options] [spec] [-- COMMAND ARG...]')
    .argument('[spec]', 'the spec to add to, which --from starts if it is not there (default: the only one in specs/)')
    .option('--case <name>', 'the name of the new case (default: Case N)')
    .option('--arg <word>', 'an argument to add to the command in this case; may be repeated', repeated)
    .option(
      '--from <file...>',
      'make the cases from files instead: sample runs, pairs such as input1.txt and output1.txt, doctests, unit tests, scripts of asserts, or a folder of them',
    )
    .addHelpText(
      'after',
      '\nExit status: 0 all was added, 1 a sample disagrees with the reference (it is added too, if its inputs are clear) or something was left out, 2 the job could not be done.\n\nExamples:\n  nim record --case "a losing game"\n  nim record lab3.yaml --from sample1.txt sample2.txt\n  nim record lab3.yaml --from tests/\n  nim record lab4.yaml --from solution/lab4.py',
    )
    .action(async (named: string | undefined, options: Options) => {
      const isNew = options.from && named !== undefined && isYamlName(named) && !existsSync(named);
      const found = findSpecs(named === undefined ? [] : [named]);
      // A folder's own specs come first, and those below it are meant only if it has none.
      const [label = '', ...others] = found.filter(
        (each) => each.split(sep).length <= (found[0] ?? '').split(sep).length,
      );
      if (others.length > 0) {
        throw new UserError(`There are several specs. Name one: ${listOf([label, ...others], 'or')}.`);
      }
      if (options.from && (options.case || options.arg)) {
        throw new UserError('--from names each case after its file, and takes no --case or --arg.');
      }
      if (isNew && options.from) return intoNewSpec(label, options.from, options, invocation);
      if (invocation.command && isYamlName(label) && !existsSync(label)) {
        const init = typedLine([...self(), 'init', label, '--', ...invocation.command]);
        throw new UserError(`There is no spec ${label} to add to. Start it with: ${init}`);
      }
      const spec = loadToEdit(label);
      await withHost(options, (host) =>
        options.from
          ? fromFiles(spec, options.from, host, invocation, invocation.command)
          : fromPerson(spec, options, host, invocation),
      );
    });
  addShared(record, 'driver');
};

async function fromPerson(spec: Spec, options: Options, host: Host, invocation: Invocation): Promise<void> {
  const name = options.case ?? freeName(`Case ${spec.cases.length + 1}`, spec);
  if (freeName(name, spec) !== name || name.trim() === '') {
    throw new UserError(`The name ${quote(name)} is taken, or empty. Choose another with --case.`);
  }
  const base = { ...spec.defaults, name, args: options.arg ?? spec.defaults.args };
  const program = await trustedProgram({ ...spec, cases: [base] }, host, invocation.command);
  const paint = paintFor(process.stderr);
  const keys = `Ctrl-D ends it at a prompt, and Ctrl-C saves nothing. In a menu or on a full screen those keys are the program's, and ${STOP_KEY} ends it.`;
  print(paint('dim', `Recording ${quote(name)}. ${keys}\n`), process.stderr);
  const data = new DataFiles(spec);
  const mirror = new Mirror();
  const person = new Person((output) => mirror.show(output));
  const size = host.driver.name === 'no-terminal' ? undefined : (base.terminal ?? fittingSize());
  const folder = invocation.command ? process.cwd() : dirname(spec.file);
  const forms = await recordCase(data.offeredTo(base), program, person, size).finally(() => {
    person.keyboard.close();
    mirror.close();
  });
  const withFiles = forms.map((form): NewCase => ({ ...form, files: data.keyFor([...base.args, ...textsIn(form)]) }));
  // Students' programs get a fresh folder as it is.
  const asSteps = spec.submission ? [] : withFiles.flatMap((form) => inFreshFolder(form, folder));
  const { saved, repeats } = await saveFirstThatRepeats(spec, [...asSteps, ...withFiles], program, withFiles[0]);
  print(
    `${paint('green', `Saved ${quote(name)} to ${visible(spec.label)}`)}: ${recordedInWords(withFiles[asSteps.indexOf(saved)] ?? saved)}.\n`,
    process.stderr,
  );
  if (!repeats) printWarning(doesNotRepeat(name));
}

/** The usual size, so that the case reads well, unless the person could not see all of that. */
function fittingSize(): TerminalSize {
  const { columns, rows } = process.stdout;
  return {
    columns: Math.min(USUAL_SIZE.columns, columns > 1 ? columns : Infinity),
    rows: Math.min(USUAL_SIZE.rows, rows || Infinity),
  };
}

function textsIn({ input = [] }: NewCase): string[] {
  return input.flatMap((item) => (typeof item === 'string' ? item : (Object(item).keys ?? [])));
}

async function intoNewSpec(label: string, files: string[], options: Options, invocation: Invocation): Promise<void> {
  const samples = findSamples(files);
  if (invocation.command) initSpec(invocation.command, label);
  else initForTests(label, samples);
  try {
    // The spec now names the reference itself.
    await withHost(options, (host) => fromFiles(loadToEdit(label), files, host, invocation, undefined));
  } catch (error) {
    rmSync(label);
    throw error;
  }
}

async function fromFiles(
  spec: Spec,
  files: string[],
  host: Host,
  invocation: Invocation,
  command: Command | undefined,
): Promise<void> {
  const imported = await addFromFiles(spec, files, host, command);
  print(importedReport(spec.label, imported, paintFor(process.stdout)));
  invocation.status = imported.some(fallsShort) ? 1 : 0;
}
