import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import type { CheckOutcome } from '../results/types.ts';
import type { Check } from './check.ts';
import type { Checker } from './checker.ts';
import { aboutAll, checkOutcome, judgeFindings } from './outcome.ts';

const MAX_LINES_QUOTED = 10;

/** A linter passes by exiting with 0. Its `file:line: message` lines become findings, but for those on the starter's lines. */
export async function runLinter(
  check: Check,
  command: Command,
  files: NamedFile[],
  isGiven: (file: string, line: number) => boolean,
  checker: Checker,
): Promise<CheckOutcome> {
  const { ending, transcript, stderr } = await checker.runTool(command, [...files, ...checker.given]);
  if (ending.kind !== 'exited') {
    const cause = ending.kind === 'error' ? ending.reason : `The command did not finish (${ending.kind}).`;
    return checkOutcome(check, 'unchecked', [aboutAll(cause)]);
  }
  if (ending.status === 0) return judgeFindings(check, []);

  const lines = linesOf(transcript + stderr).filter((line) => line.trim() !== '');
  const placed = lines.flatMap((text) => {
    const [, file = '', line, message = ''] = /^(?:\/tmp\/work\/|\.\/)?([^:]+):(\d+):(?:\d+:)? *(.*)$/.exec(text) ?? [];
    return files.some(({ name }) => name === file) ? { file, line: Number(line), message: shorten(message, 200) } : [];
  });
  const own = placed.filter(({ file, line }) => !isGiven(file, line));
  if (placed.length > 0) return judgeFindings(check, own);
  const said = [`The command ended with exit status ${ending.status}.`, ...lines.slice(0, MAX_LINES_QUOTED)];
  const findings = said.map((line) => aboutAll(shorten(line, 200)));
  return { ...judgeFindings(check, findings), state: 'command-failed' };
}
