// A teacher's Python is read by Python, in a process that runs none of it.
import { execaSync } from 'execa';
import { isPython } from '../base/command.ts';
import { readText } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { once } from '../base/once.ts';
import { inDist } from '../base/package.ts';
import { linesOf } from '../base/text/transcript.ts';
import { UserError } from '../base/user-error.ts';
import type { DoctestFile } from '../languages/python/doctests.ts';
import { findProgram, missingProgram } from '../run/command/find.ts';

export const MAX_PYTHON_BYTES = 2 * 2 ** 20;
const READING_MS = 60_000;

type Read<Found> = Partial<Found> & { mistakes: { line: number; message: string }[] };

export function isPythonFile(path: string): boolean {
  return /\.py$/i.test(path);
}

/** `words` are those of the spec's commands, which may name a newer Python than `python3` is. */
export function readDoctests(path: string, words: readonly string[]) {
  const written = readText(path, MAX_PYTHON_BYTES);
  // In Markdown, the fence that ends a block is no output.
  const text = /\.(?:md|markdown)$/i.test(path) ? written.replace(/^ *(?:```|~~~).*$/gm, '') : written;
  const read = readPython<DoctestFile>('nim_read_doctests.py', { text, isText: !isPythonFile(path) }, path, words);
  return { docstrings: [], statements: [], imports: [], flags: [], ...read };
}

export function readPython<Found>(script: string, job: object, path: string, words: readonly string[]): Read<Found> {
  const names = [...words.filter((word) => isPython(word) && !/[/\\]/.test(word)), 'python3', 'python'];
  const python = names.map((name) => findProgram(name, process.env.PATH ?? '', '.')).find(Boolean);
  if (!python) throw missingProgram('python3');
  const { failed, stdout, stderr, shortMessage } = answerTo(JSON.stringify([python, script, job]));
  if (!failed) return JSON.parse(stdout);
  throw new UserError(
    `Python could not read ${displayPath(path)}: ${linesOf(stderr).at(-1) ?? shortMessage}. It takes Python 3.8 or later.`,
  );
}

// Cases share files, and a spec is loaded again whenever it is edited.
const answerTo = once((question: string) => {
  const [python, script, job] = JSON.parse(question);
  const options = { input: JSON.stringify(job), timeout: READING_MS, reject: false };
  return execaSync(python, ['-B', '-E', inDist(`runners/${script}`)], options);
});
