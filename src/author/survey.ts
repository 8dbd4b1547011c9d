// What a reference is made of, worked out from its command and the files beside it.

import { existsSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { shellLine } from '../base/command.ts';
import { filesNear, isFile, type NamedFile } from '../base/disk/files.ts';
import { C_UNIT } from '../languages/c/endings.ts';
import { definitionsIn } from '../languages/c/names.ts';
import { isSource, sourceText, usedFiles } from '../languages/uses.ts';

export interface Survey {
  /** What students must hand in, with the main file first. Empty if the source was not found. */
  sources: string[];
  build?: string | undefined;
  run: string;
  /** The other files that it reads. */
  data: NamedFile[];
}

/** `command` was named in the current folder. */
export function survey(command: readonly string[]): Survey {
  const entry = command.find((word, index) => (index > 0 || word.includes('/')) && isFile(word));
  const found = surveyJava(command) ?? (entry === undefined ? undefined : surveyEntry(command, entry));
  if (!found) return { sources: [], build: 'gcc -o main main.c', run: './main', data: [] };
  const { start, folder, run, build } = found;
  const used = usedFiles(start, [...filesNear(folder), ...filesNear(process.cwd())], command.slice(1));
  const sources = [...start, ...used.filter(({ name }) => isSource(name))].map(({ name }) => name);
  return { sources, data: used.filter(({ name }) => !isSource(name)), run, build: build?.(sources) };
}

interface Found {
  start: NamedFile[];
  folder: string;
  run: string;
  build?(sources: string[]): string;
}

/** `java [-cp FOLDER] Class` */
function surveyJava([program = '', ...words]: readonly string[]): Found | undefined {
  const hasPath = /^-(?:cp|classpath)$/.test(words[0] ?? '');
  const [className = '', ...args] = words.slice(hasPath ? 2 : 0);
  const name = `${className.replaceAll('.', '/')}.java`;
  const folder = [...(hasPath ? [words[1] ?? ''] : []), '.', 'src']
    .map((each) => resolve(each))
    .find((each) => existsSync(join(each, name)));
  if (basename(program) !== 'java' || !folder) return undefined;
  const start = [{ name, path: join(folder, name) }];
  return { start, folder, build: () => shellLine(['javac', name]), run: shellLine(['java', className, ...args]) };
}

function surveyEntry(command: readonly string[], entry: string): Found | undefined {
  const folder = dirname(resolve(entry));
  const name = basename(entry);
  if (entry !== command[0] || isSource(entry)) {
    const asStudent = (word: string, index: number) => (word === entry ? `${index === 0 ? './' : ''}${name}` : word);
    return { start: [{ name, path: resolve(entry) }], folder, run: shellLine(command.map(asStudent)) };
  }
  // A binary: its source is the only C or C++ file with a main, or the one of its name.
  const unitsIn = (each: string) =>
    filesNear(each).filter((file) => C_UNIT.test(file.name) && !file.name.includes('/'));
  const home = [folder, process.cwd(), resolve('src')].find((each) => unitsIn(each).length > 0) ?? folder;
  const mains = unitsIn(home).filter((file) => definitionsIn(sourceText(file)).some((each) => each.name === 'main'));
  const main =
    mains.length === 1 ? mains[0] : mains.find((file) => posix.parse(file.name).name === posix.parse(name).name);
  if (!main) return undefined;
  const others = mains.length === 1 ? unitsIn(home).filter(({ path }) => path !== main.path) : [];
  const build = (sources: string[]) => {
    const units = sources.filter((source) => C_UNIT.test(source));
    const compiler = units.every((unit) => unit.endsWith('.c')) ? 'gcc' : 'g++';
    return shellLine([compiler, '-o', 'main', ...units, '-lm']);
  };
  return { start: [main, ...others], folder: home, build, run: shellLine(['./main', ...command.slice(1)]) };
}
