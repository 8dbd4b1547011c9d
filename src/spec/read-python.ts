// A teacher's Python is read by Python, in a process that runs none of it.
import { basename } from 'node:path';
import { execaSync } from 'execa';
import { isPython } from '../base/command.ts';
import { readText } from '../base/disk/files.ts';
import { isNotebookName } from '../base/disk/notebook-names.ts';
import { displayPath } from '../base/disk/paths.ts';
import { once } from '../base/once.ts';
import { inDist } from '../base/package.ts';
import { linesOf } from '../base/text/transcript.ts';
import { UserError } from '../base/user-error.ts';
import type { DoctestFile } from '../languages/python/doctests.ts';
import { lineFinder, MAX_NOTEBOOK_BYTES, scriptFrom } from '../languages/python/notebook/convert.ts';
import { whyUnreadable } from '../notices/about-notebooks.ts';
import { findProgram, missingProgram } from '../run/command/find.ts';

export const MAX_PYTHON_BYTES = 2 * 2 ** 20;
const READING_MS = 60_000;

type Read<Found> = Partial<Found> & { mistakes: { line: number; message: string }[] };

export function isPythonFile(path: string): boolean {
  return /\.(?:py|ipynb)$/i.test(path);
}

/** A notebook gives its script. Throws if it cannot be read. */
export function readCode(path: string, maxBytes: number): string {
  if (!isNotebookName(path)) return readText(path, maxBytes);
  const script = scriptFrom(basename(path), readText(path, MAX_NOTEBOOK_BYTES));
  if (typeof script !== 'string') throw new UserError(whyUnreadable({ ...script, file: displayPath(path) }));
  return script;
}

/** Moves what was found at a line of that code to its line in the file. */
export function placerFor(path: string, code: string) {
  const lineOf = isNotebookName(path) ? lineFinder(readText(path, MAX_NOTEBOOK_BYTES), code) : (line: number) => line;
  return <Found extends { line: number }>(found: Found): Found => ({ ...found, line: lineOf(found.line) });
}

/** `words` are those of the spec's commands, which may name a newer Python than `python3` is. */
export function readDoctests(path: string, words: readonly string[]) {
  const written = readCode(path, MAX_PYTHON_BYTES);
  // In Markdown, the fence that ends a block is no output.
  const text = /\.(?:md|markdown)$/i.test(path) ? written.replace(/^ *(?:```|~~~).*$/gm, '') : written;
  const read = readPython<DoctestFile>('nim_read_doctests.py', { text, isText: !isPythonFile(path) }, path, words);
  const file = { docstrings: [], statements: [], imports: [], flags: [], ...read };
  const placed = placerFor(path, text);
  const docstrings = file.docstrings.map((each) => ({ ...each, examples: each.examples.map(placed) }));
  return { ...file, docstrings, mistakes: file.mistakes.map(placed) };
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
