import type { NamedFile } from '../base/disk/files.ts';
import { linesOf } from '../base/text/transcript.ts';
import type { Language } from '../languages/language.ts';
import type { Finding } from '../results/types.ts';
import { isSuccess } from '../run/types.ts';
import type { Checker } from './checker.ts';

/** The files that their language's own interpreter cannot read. Throws if it could not be asked. */
export async function syntaxErrors(language: Language, files: NamedFile[], checker: Checker): Promise<Finding[]> {
  if (files.length === 0 || !language.syntaxCheck) return [];
  const program = checker.programs.find(language.isProgram) ?? language.defaultProgram;
  const command = language.syntaxCheck(
    program,
    files.map(({ name }) => name),
  );
  const { ending, transcript, stderr } = await checker.runTool(command, files);
  if (ending.kind === 'error') throw new Error(ending.reason);
  if (!isSuccess(ending)) throw new Error(`${program} failed (${ending.kind}) ${stderr}`);
  return linesOf(transcript).flatMap((row) => {
    const [, index, line, cause = ''] = /^(\d+) (\d+) (.*)$/.exec(row) ?? [];
    const file = files[Number(index)]?.name;
    const message = `${language.name} cannot read this file: ${cause.slice(0, 200)}.`;
    return file ? [{ file, line: Number(line) || null, message }] : [];
  });
}
