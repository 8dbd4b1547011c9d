import { existsSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { stringify } from 'yaml';
import { attempt } from '../base/attempt.ts';
import { shellLine } from '../base/command.ts';
import { type NamedFile, writeAtomically } from '../base/disk/files.ts';
import { isNotebookName } from '../base/disk/notebook-names.ts';
import { displayPath, isInside, portablePath } from '../base/disk/paths.ts';
import { textOf } from '../base/text/transcript.ts';
import { UserError } from '../base/user-error.ts';
import { findProgram, missingProgram } from '../run/command/find.ts';
import { withAbsolutePaths } from '../run/command/paths.ts';
import { isPythonName } from '../run/command/python.ts';
import { moduleTestedBy } from '../spec/kinds/doctest.ts';
import { isPythonFile, MAX_PYTHON_BYTES, readCode, readDoctests } from '../spec/read-python.ts';
import { specJsonSchema } from '../spec/schema.ts';
import type { Sample } from './from/find-samples.ts';
import { type Survey, survey } from './survey.ts';

export const SCHEMA_FILE = 'nim.schema.json';

/** Starts a spec for a command that was named in the current folder. */
export function initSpec(typed: string[], wanted: string | undefined): Survey & { file: string } {
  const named = withoutNpx(process.platform === 'win32' ? forAnySystem(typed) : typed);
  const command = isNotebookName(named[0] ?? '') ? ['python3', ...named] : named;
  const [program = ''] = command;
  if (!findProgram(program, process.env.PATH ?? '', '.')) throw missingProgram(program);
  const found = survey(command);
  const namesake = wanted ?? found.sources[0] ?? program;
  const name = basename(namesake, extname(namesake));
  const file = wanted ?? join('specs', `${name}.yaml`);
  if (existsSync(file)) {
    throw new UserError(
      `${displayPath(file)} is there already. Add cases to it with \`nim record\`, or name another file: nim init OTHER.yaml -- COMMAND`,
    );
  }

  const folder = dirname(resolve(file));
  const schema = join(dirname(file), SCHEMA_FILE);
  // Other specs in the folder may go by the one that is there.
  if (!existsSync(schema)) writeAtomically(schema, `${JSON.stringify(specJsonSchema(), null, 2)}\n`);
  writeAtomically(
    file,
    `# yaml-language-server: $schema=${SCHEMA_FILE}
name: ${scalar(name)}

# The reference, which \`nim test\` and \`nim record\` run. It runs in a copy of this file's folder.
program: ${scalar(fromFolder(command, folder, found.data))}

# How a student's files are run, by \`nim grade\` and \`nim test --submission\`.
# If they are to call their file something else, change it in each line.
${submissionKeys(found)}
${dataKeys(found.data, folder)}
# By default, only spaces at the end of a line are ignored. To be more lenient:
# compare:
#   spaces: ignore
#   blank-lines: ignore
#   letter-case: ignore

# Add a case with \`nim record\`. Or write one, as in "- { name: small, input: [2, 3] }",
# and let \`nim test --update\` fill in what is expected.
cases: []
`,
  );
  return { ...found, file };
}

/** Starts a spec with no command. Tests of Python say which file is handed in, and the one beside them is the solution. */
export function initForTests(file: string, samples: readonly Sample[]): void {
  const modules = samples.flatMap(({ input, output }) => {
    const text = input ? '' : (attempt(() => readCode(output, MAX_PYTHON_BYTES)) ?? '');
    const isTest = /^[ \t]*(?:r?"{3}|'{3})?>>> /m.test(text) || (isPythonFile(output) && /\bassert/.test(text));
    return (isTest && moduleTestedBy(output, readDoctests(output, []).imports)) || [];
  });
  const [first, ...others] = [...new Set(modules)];
  const found = [first ?? [], others].flat().filter(existsSync);
  const solution =
    found.length > 0 &&
    portablePath(dirname(resolve(file)), others.length > 0 ? dirname(found[0] ?? '') : (found[0] ?? ''));
  const lines = [
    `name: ${scalar(basename(file, extname(file)))}`,
    '',
    '# The reference, which must pass every case. If this is only the starter, name your solution instead.',
    solution === false ? '# solution: solution.py' : `solution: ${scalar(solution || '.')}`,
    '',
    '# What students hand in.',
    ...(first
      ? [
          'submission:',
          `  files: [${[first, ...others].map((each) => scalar(basename(each))).join(', ')}]`,
          ...(samples.some(({ input }) => input) ? [`  run: ${scalar(shellLine(['python3', basename(first)]))}`] : []),
        ]
      : ['# submission:', '#   files: [main.py]', '#   run: python3 main.py']),
    '',
    'cases: []',
  ];
  writeAtomically(file, textOf(lines));
}

/** In a fresh folder, npx would not find the project's own copy of a program, and would download one. */
function withoutNpx(command: string[]): string[] {
  const [program, name = '', ...args] = command;
  const installed = `node_modules/.bin/${name}`;
  return program === 'npx' && /^\w[\w.-]*$/.test(name) && existsSync(installed) ? [`./${installed}`, ...args] : command;
}

/** A command typed on Windows, as it must stand in a spec that students also run elsewhere. */
function forAnySystem(typed: readonly string[]): string[] {
  const [program = '', ...args] = typed.map((word, index) =>
    index === 0 || existsSync(word) ? word.replaceAll('\\', '/') : word,
  );
  const name = program.replace(/^([^/]*)\.exe$/i, '$1');
  // cmd.exe looks in the current folder first.
  const here = program.includes('/') ? undefined : findProgram(`./${program}`, '', '.');
  if (here) {
    return [`./${basename(here)}`, ...args];
  }
  // A version, as in `py -3.12`, is an option of py.exe alone.
  if (name === 'py' && /^-[\dV]/.test(args[0] ?? '')) return ['python3', ...args.slice(1)];
  return [isPythonName(name) ? 'python3' : name, ...args];
}

function submissionKeys({ sources, build, run }: Survey): string {
  const lines = [
    'submission:',
    `  files: [${(sources.length > 0 ? sources : ['main.c']).map(scalar).join(', ')}]`,
    ...(build ? [`  build: ${scalar(build)}`] : []),
    `  run: ${scalar(run)}`,
  ];
  return lines.map((line) => (sources.length > 0 ? line : `# ${line}`)).join('\n');
}

function dataKeys(data: readonly NamedFile[], folder: string): string {
  if (data.length === 0) return '';
  const entries = data.map(({ name, path }) => `  ${scalar(name)}: ${scalar(portablePath(folder, path))}\n`);
  return `\n# Copied into the folder of each run, the students' too.\nfiles:\n${entries.join('')}`;
}

function scalar(text: string): string {
  return stringify(text, { lineWidth: 0 }).trimEnd();
}

/** The same command, as it must be written to run in another folder. Each run has `data` in its own. */
function fromFolder(named: string[], folder: string, data: readonly NamedFile[]): string {
  const here = process.cwd();
  // Java looks for its classes in the current folder, which a case with files changes.
  const needsClassPath = named[0] === 'java' && /^[\w.]+$/.test(named[1] ?? '') && !named[1]?.endsWith('.java');
  const command = needsClassPath ? ['java', '-cp', '.', ...named.slice(1)] : named;
  if (folder === here) return shellLine(command);
  const words = [
    withAbsolutePaths(
      command,
      here,
      data.map(({ name }) => name),
    ),
  ]
    .flat()
    .map((word, index) => {
      if (word === command[index] && !(isAbsolute(word) && isInside(here, word))) return word;
      const path = portablePath(folder, word);
      return index === 0 && !path.includes('/') ? `./${path}` : path || '.';
    });
  // These look for their work in the current folder, though no word names a file.
  const needsFolder = /^(?:make|go|cargo|mvn|gradle|dotnet)$/.test(command[0] ?? '') || command[1] === '-m';
  return needsFolder && words.every((word, index) => word === command[index])
    ? `cd ${shellLine([portablePath(folder, here)])} && ${shellLine(command)}`
    : shellLine(words);
}
