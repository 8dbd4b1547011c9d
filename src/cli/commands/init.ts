import { initSpec, SCHEMA_FILE } from '../../author/init.ts';
import type { Survey } from '../../author/survey.ts';
import { typedLine } from '../../base/command.ts';
import { textOf } from '../../base/text/transcript.ts';
import { visibleLines } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { isYamlName } from '../../spec/yaml.ts';
import type { Define } from '../invocation.ts';
import { print, self } from '../print.ts';

export const define: Define = (nim, invocation) => {
  nim
    .command('init')
    .summary('start a spec for a program')
    .description(
      `Start a small, commented spec whose reference is COMMAND. ${SCHEMA_FILE} is written beside it, so that editors complete its keys.`,
    )
    .usage('[spec] -- COMMAND ARG...')
    .argument('[spec]', 'the file to write (default: specs/NAME.yaml, after the program)')
    .addHelpText('after', '\nExamples:\n  nim init -- python3 solution.py\n  nim init lab3.yaml -- ./a.out')
    .action((wanted: string | undefined) => {
      if (!invocation.command) {
        throw new UserError(
          'Give the command that runs your program after `--`, as in: nim init -- python3 solution.py',
        );
      }
      if (wanted !== undefined && !isYamlName(wanted)) {
        throw new UserError(`A spec's name ends in .yaml. Write: nim init ${wanted}.yaml -- COMMAND`);
      }
      const { file, ...found } = initSpec(invocation.command, wanted);
      const record = typedLine([...self(), 'record', file]);
      print(
        visibleLines(
          `${surveyLines(found)}Wrote ${file}. Now add cases:\n  ${record}                  use the program, and save the dialogue\n  ${record} --from FILE...   take sample runs, or input and output files\n`,
        ),
      );
    });
};

function surveyLines({ sources, data }: Survey): string {
  const names = data.map(({ name }) => name);
  const lines = [
    sources.length === 0 &&
      'The source of this program was not found. That matters only for grading a class: then fill in "submission" in the spec.',
    sources.length > 1 &&
      `Students must hand in ${listOf(sources, 'and')}. If you give them one of these, move it from "submission.files" to "files".`,
    names.length > 0 && `It reads ${listOf(names, 'and')}, which each run is given a copy of.`,
  ];
  return textOf(lines.filter((line) => line !== false));
}
