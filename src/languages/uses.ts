// Which other files a program uses, as far as its source shows. It is evidence to act on only once a run confirms it,
// or to show to a person.

import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { NamedFile } from '../base/disk/files.ts';
import { isNotebookName } from '../base/disk/notebook-names.ts';
import { decodeText } from '../base/text/encoding.ts';
import { C_OR_CPP } from './c/endings.ts';
import { asScript, MAX_NOTEBOOK_BYTES } from './python/notebook/convert.ts';

const FAMILIES = [/\.(?:py|ipynb)$/i, /\.java$/i, C_OR_CPP, /\.[cm]?[jt]s$/i, /\.rb$/i, /\.(?:sh|bash)$/i];
// Each choice is tied to the start of a line, or a long line of data would take quadratic time.
const IMPORT_LINE = /^[ \t]*(?:import|from|source|\.|#\s*include)\s.*|^.*\b(?:require\w*|import\(|from ['"]).*/gm;
const LISTS_FOLDER = /listdir|scandir|iterdir|glob|walk|readdir|listFiles|\/["'{]/;
const WRITES_FILE =
  /["'][wx]b?\+?["']|FileWriter|PrintWriter|FileOutputStream|ofstream|writeFile|write_text|savefig|to_csv/;
const MAX_SOURCE_BYTES = 2 ** 20;

/** It is named to a compiler, and not loaded or included by another file. */
export function isCompiledApart(name: string): boolean {
  return /\.(?:c|cc|cpp|cxx|java)$/i.test(name);
}

export function isSource(name: string): boolean {
  return FAMILIES.some((family) => family.test(name));
}

export function areOneLanguage(...names: string[]): boolean {
  return FAMILIES.some((family) => names.every((name) => family.test(name)));
}

/** Those of `candidates` that `start` uses, directly or through each other. `typed` is input, which may name a file too. */
export function usedFiles(
  start: readonly NamedFile[],
  candidates: readonly NamedFile[],
  typed: readonly string[] = [],
): NamedFile[] {
  const reached = new Map(start.map((file) => [file.name, file]));
  const isStart = ({ path }: NamedFile) => start.some((file) => file.path === path);
  const others = candidates.filter((file) => !isStart(file));
  for (const user of reached.values()) {
    const text = sourceText(user);
    for (const file of others) {
      const isUsed = isSource(file.name) ? imports(user.name, text, file.name) : reads(text, file.name, typed);
      if (isUsed && !reached.has(file.name)) reached.set(file.name, file);
    }
  }
  return [...reached.values()].filter((file) => !isStart(file));
}

/** Empty for a file that is not source, or too large to be a person's. A notebook gives its script. */
export function sourceText({ name, path }: NamedFile): string {
  if (isSource(name) && [name, path].some(isNotebookName) && statSync(path).size <= MAX_NOTEBOOK_BYTES) {
    return asScript({ name: posix.basename(name), text: decodeText(readFileSync(path)) }).text;
  }
  return !isSource(name) || statSync(path).size > MAX_SOURCE_BYTES ? '' : decodeText(readFileSync(path));
}

export function imports(user: string, text: string, module: string): boolean {
  if (!areOneLanguage(user, module)) return false;
  const folder = `${posix.dirname(user)}/`;
  const way = module.startsWith(folder) ? module.slice(folder.length) : module;
  const parts = way
    .replace(/\.\w+$/, '')
    .split('/')
    .filter((part) => part !== '__init__' && part !== 'index');
  // A Java class needs no import to use another of its package.
  const searched = user.endsWith('.java') ? text : (text.match(IMPORT_LINE) ?? []).join('\n');
  return parts.length > 0 && parts.every((part) => hasWord(searched, part));
}

function reads(text: string, name: string, typed: readonly string[]): boolean {
  const [file = '', ...folders] = name.split('/').reverse();
  if (!file.includes('.')) return false;
  const linesWith = (word: string) =>
    text.includes(word) ? text.split('\n').filter((line) => hasWord(line, word)) : [];
  const isOpened = (word: string) => linesWith(word).some((line) => /["'`<]/.test(line));
  if (linesWith(file).some((line) => WRITES_FILE.test(line))) return false;
  if (isTyped(name, typed)) return true;
  if (!folders.every(isOpened)) return false;
  const isListed = folders[0] !== undefined && linesWith(folders[0]).some((line) => LISTS_FOLDER.test(line));
  return isListed || isOpened(file) || isTyped(file, typed);
}

export function isTyped(name: string, typed: readonly string[]): boolean {
  return name.includes('.') && typed.some((line) => hasWord(line, name));
}

export function hasWord(text: string, word: string): boolean {
  if (word === '') return false;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}
