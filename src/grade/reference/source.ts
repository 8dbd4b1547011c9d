import { existsSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, resolve } from 'node:path';
import { filesNear, type NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { isSource } from '../../languages/uses.ts';
import { wordsOf } from '../../run/command/parse.ts';
import { BUILTIN } from '../../spec/load.ts';
import type { Spec, SubmissionRules } from '../../spec/types.ts';

export interface ReferenceSource {
  /** Under the names that students must give them. */
  asked: NamedFile[];
  beside: NamedFile[];
}

/** Undefined where the `program` is not a solution such as students write, or its source is not beside it. */
export function programSource({ program, file }: Spec, rules: SubmissionRules): ReferenceSource | undefined {
  if (program === undefined || String(program).startsWith(BUILTIN)) return undefined;
  const home = dirname(file);
  const words = wordsOf(program);
  // An interpreter may be named by its whole path.
  const mayBeEntry = (word: string, index: number) =>
    index > 0 || (word.includes('/') && !words.slice(1).some(isSource));
  const entry = words.find((word, index) => mayBeEntry(word, index) && existsSync(resolve(home, word)));
  const path = resolve(home, entry ?? '.');
  const near = filesNear(statSync(path).isDirectory() ? path : dirname(path));
  const asked = rules.files.length > 0 ? near.filter(({ name }) => isAskedFor(name, rules.files)) : [];
  const script =
    wordsOf(rules.run)
      .find((word) => isSource(word) && !isAbsolute(word))
      ?.replace(/^\.\//, '') ?? (rules.run.length === 0 ? rules.files[0] : undefined);
  const sameArguments = (a: string[], b: string[]) => a.join('\0') === b.join('\0');

  if (entry && script && extname(scriptName(entry)) === extname(scriptName(script))) {
    const after = (all: string[]) => all.slice(all.findIndex(isSource) + 1);
    if (!sameArguments(after(words), after(wordsOf(rules.run)))) return undefined;
    const others = asked.filter((each) => scriptName(each.name) !== scriptName(script) && each.path !== path);
    asked.splice(0, asked.length, { name: script, path }, ...others);
  } else {
    const isBuilt = rules.build && !(entry && isSource(entry));
    // Whatever starts a student's file must start the same file of the reference's.
    const isAskedForItself = entry === words.at(-1) && asked.some((each) => each.path === path);
    if (!isBuilt && !isAskedForItself) return undefined;
  }
  const isWhole =
    asked.length > 0 && rules.files.every((wanted) => asked.some(({ name }) => isAskedFor(name, [wanted])));
  return isWhole ? { asked, beside: [...near, ...filesNear(home)] } : undefined;
}

/** The words by which a case may name a file. */
export function typedIn({ cases }: Spec): string[] {
  return cases.flatMap(({ input, args }) => [...args, ...input.slice(0, 100)]);
}
