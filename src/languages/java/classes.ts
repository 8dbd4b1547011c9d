// Which of the files in a Java program's folder some code needs, as far as the names in it show.

import { basename, dirname, join, normalize } from 'pathe';
import { reachable } from '../../base/reachable.ts';
import { wordsAtTop, wordsIn } from '../c/names.ts';
import type { CallJob } from '../call-adapter.ts';

export const JAVA_PACKAGE_LINE = /^[ \t]*package\s+([\w.]+)\s*;/m;

export interface JavaFile {
  name: string;
  claim: number;
  /** The class that javac would look for in it. */
  stem: string;
  /** Those that it declares at its top level. For the module, all: to compile it needlessly is the lesser harm. */
  classes: string[];
  /** The names in it, less its own classes. */
  uses: Set<string>;
}

/** The module first, and then those that lie where their package says, below `root`. */
export function javaFilesOf({ module, files, textOf, claimOf }: CallJob, root: string): JavaFile[] {
  const sources = files.filter(({ name }) => name.endsWith('.java'));
  return sources
    .toSorted((a, b) => Number(b.name === module) - Number(a.name === module))
    .flatMap((file) => {
      const { name } = file;
      const text = textOf(file);
      const home = join(root, JAVA_PACKAGE_LINE.exec(text)?.[1]?.replaceAll('.', '/') ?? '');
      if (![dirname(module), normalize(home)].includes(dirname(name)) && !file.isStandIn) return [];
      const words = wordsIn(text);
      const own = new Set(classesAmong(words));
      const uses = new Set(words.filter((word) => !own.has(word)));
      const classes = name === module ? [...own] : classesAmong(wordsAtTop(text));
      return { name, claim: claimOf(name), stem: basename(name, '.java'), classes, uses };
    });
}

/** `named` are the files that javac is told of, whose classes it knows whatever they are called. */
export function neededBy(code: string, files: readonly JavaFile[], named: readonly JavaFile[]): JavaFile[] {
  const filesFor = (name: string) => {
    const declaring = named.filter(({ classes }) => classes.includes(name));
    return declaring.length > 0 ? declaring : files.filter(({ stem }) => stem === name);
  };
  const starts = (code.match(/\w+/g) ?? []).flatMap(filesFor);
  return [...reachable(starts, ({ uses }) => [...uses].flatMap(filesFor))];
}

function classesAmong(words: readonly string[]): string[] {
  return words.filter((_, at) => /^(?:class|interface|enum|record)$/.test(words[at - 1] ?? ''));
}
