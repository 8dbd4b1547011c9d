import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, relative, resolve } from 'node:path';
import { stringify } from 'yaml';
import { shellLine } from '../base/command.ts';
import { writeAtomically } from '../base/files.ts';
import { displayPath, isInside, portablePath } from '../base/paths.ts';
import { UserError } from '../base/user-error.ts';
import { findProgram, missingProgram } from '../run/command/find.ts';
import { withAbsolutePaths } from '../run/command/parse.ts';
import { specJsonSchema } from '../spec/schema.ts';

export const SCHEMA_FILE = 'nim.schema.json';

/** Starts a spec for a command that was named in the current folder. Gives its path. */
export function initSpec(command: string[], wanted: string | undefined): string {
  const [program = ''] = command;
  if (!findProgram(program, process.env.PATH ?? '', '.')) throw missingProgram(program);
  const script = command.find(
    (word, index) => (index > 0 || word.includes('/')) && statSync(word, { throwIfNoEntry: false })?.isFile(),
  );
  const name = wanted ? basename(wanted, extname(wanted)) : basename(script ?? program, extname(script ?? program));
  const file = wanted ?? join('specs', `${name}.yaml`);
  if (existsSync(file)) {
    throw new UserError(
      `${displayPath(file)} is there already. Add cases to it with \`nim record\`, or name another file: nim init OTHER.yaml -- COMMAND`,
    );
  }

  const scalar = (text: string) => stringify(text, { lineWidth: 0 }).trimEnd();
  const isSource = script !== undefined && script !== program;
  const submission = `submission:
  files: [${scalar(isSource ? basename(script) : 'main.c')}]
${isSource ? `  run: ${scalar(shellLine(command.map((word) => (word === script ? basename(word) : word))))}` : '  build: gcc -o main main.c\n  run: ./main'}`;
  writeAtomically(join(dirname(file), SCHEMA_FILE), `${JSON.stringify(specJsonSchema(), null, 2)}\n`);
  writeAtomically(
    file,
    `# yaml-language-server: $schema=${SCHEMA_FILE}
name: ${scalar(name)}

# The reference, which \`nim test\` and \`nim record\` run. It runs in this file's folder.
program: ${scalar(fromFolder(command, dirname(resolve(file))))}

# How a student's files are run, by \`nim grade\` and \`nim test --submission\`.
# If they are to call their file something else, change both lines.
${isSource ? submission : submission.replace(/^/gm, '# ')}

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
  return file;
}

/** The same command, as it must be written to run in another folder. */
function fromFolder(command: string[], folder: string): string {
  const here = process.cwd();
  if (folder === here) return shellLine(command);
  const words = [withAbsolutePaths(command, here, [])].flat().map((word, index) => {
    if (word === command[index] && !(isAbsolute(word) && isInside(here, word))) return word;
    const path = portablePath(folder, word);
    return index === 0 && !path.includes('/') ? `./${path}` : path || '.';
  });
  // These look for their work in the current folder, though no word names a file.
  const needsFolder = /^(?:java|make|go|cargo|mvn|gradle|dotnet)$/.test(command[0] ?? '') || command[1] === '-m';
  return needsFolder && words.every((word, index) => word === command[index])
    ? `cd ${shellLine([relative(folder, here)])} && ${shellLine(command)}`
    : shellLine(words);
}
