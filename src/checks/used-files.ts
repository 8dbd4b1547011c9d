// Which of a submission's files its program uses, as its imports and the names in it show.

import { basename, dirname, extname } from 'pathe';
import { isAskedFor } from '../base/disk/globs.ts';
import { C_UNIT } from '../languages/c/endings.ts';
import { fileOfModule } from '../languages/modules.ts';
import { functionsIn, importsIn } from '../languages/names.ts';
import type { NamedTree } from '../languages/tree.ts';
import { isCompiled } from './demands/sightings.ts';

/** The files among which a program runs. */
export interface Folder {
  names: readonly string[];
  /** The words of the spec's commands. */
  words: readonly string[];
  /** Undefined for a file that is not source. One that is included is read as its `user` is. */
  open(name: string, user?: NamedTree): Promise<NamedTree | undefined>;
}

/** `start`, and all that those use, directly or through each other. */
export async function usedBy(start: readonly string[], folder: Folder): Promise<Set<string>> {
  const used = new Set(start);
  const trees: NamedTree[] = [];
  const files = folder.names.map((name) => ({ name }));
  const add = async (name: string, user?: NamedTree) => {
    const tree = await folder.open(name, user);
    used.add(name);
    if (!tree || trees.includes(tree)) return;
    trees.push(tree);
    for (const { node, modules } of importsIn(tree)) {
      const imported = isCompiled(node) ? modules.flatMap(withPackages) : [];
      for (const file of imported.flatMap((module) => fileOfModule(module, tree, files) ?? [])) {
        await add(file.name, tree);
      }
    }
  };
  for (const name of start) await add(name);
  // It grows on the way.
  for (const tree of trees) {
    for (const name of tree.grammar.sharesNames ? await providersFor(tree, trees, folder) : []) await add(name);
  }
  return used;
}

/** Whether a command names it: `python3 main.py`, `java Main` or `python3 -m game.main`. */
export function isCommanded(name: string, words: readonly string[]): boolean {
  const stem = name.slice(0, -extname(name).length);
  const isClass = (word: string) => name.endsWith('.java') && `/${stem}`.endsWith(`/${word.replaceAll('.', '/')}`);
  const isModule = (word: string, at: number) =>
    words[at - 1] === '-m' && [stem, dirname(name)].includes(word.replaceAll('.', '/'));
  return words.some((word, at) => word.replace(/^\.\//, '') === name || isClass(word) || isModule(word, at));
}

/** Whether it loads code by a name that is worked out as it runs. */
export function loadsByName({ root }: NamedTree): boolean {
  return /\b(?:import_module|__import__|require|import|forName|run_path|spec_from_file_location)\((?!\s*["'][^"']*["']\s*\))|\bexec\(/.test(
    root.text,
  );
}

/** To import `a.b` runs `a` too. */
function withPackages(module: string): string[] {
  const parts = /^[\w.]+$/.test(module) ? module.split('.') : [module];
  return parts.map((_, index) => parts.slice(0, index + 1).join('.')).filter((name) => /\w/.test(name));
}

/** Java and C need no import: the files that define what this one names, and no file so far defines. */
async function providersFor(user: NamedTree, trees: readonly NamedTree[], folder: Folder): Promise<string[]> {
  const isJava = user.name.endsWith('.java');
  const provided = (tree: NamedTree) =>
    isJava ? tree.matches('class').map(({ name }) => name?.text) : functionsIn(tree).map(({ shortName }) => shortName);
  const identifiers = user.root.descendantsOfType(['identifier', 'type_identifier', 'field_identifier']);
  const wanted = new Set<string | undefined>(identifiers.map(({ text }) => text));
  for (const name of trees.flatMap(provided)) wanted.delete(name);

  const isCandidate = (name: string) => (isJava ? name.endsWith('.java') : isLinked(name, folder.words));
  // Of two that define the same, the one that goes with a header or an import wins, and then the nearer.
  const imported = trees
    .flatMap(importsIn)
    .flatMap(({ modules }) => modules.map((each) => each.replace(/\.h\w*$/, '')));
  const rank = (name: string) => {
    const stem = `/${name.slice(0, -extname(name).length)}`;
    const isImported = imported.some((each) =>
      stem.endsWith(`/${isJava ? each.replaceAll('.', '/') : basename(each)}`),
    );
    return (
      4 * Number(isImported) + 2 * Number(dirname(name) === dirname(user.name)) + Number(wanted.has(basename(stem)))
    );
  };
  const candidates = folder.names.filter((name) => isCandidate(name) && !trees.some((tree) => tree.name === name));
  const hasMain = !isJava && trees.flatMap(provided).includes('main');
  const providers: string[] = [];
  for (const name of candidates.sort((a, b) => rank(b) - rank(a))) {
    const tree = await folder.open(name);
    const names = tree ? provided(tree) : [];
    // A second `main` could not be linked.
    if (!names.some((each) => wanted.has(each)) || (hasMain && names.includes('main'))) continue;
    providers.push(name);
    for (const each of names) wanted.delete(each);
  }
  return providers;
}

/** Where the commands name no C file, as with `make`, any may be compiled. */
function isLinked(name: string, words: readonly string[]): boolean {
  const units = words.map((word) => word.replace(/^\.\//, '')).filter((word) => C_UNIT.test(word));
  return C_UNIT.test(name) && (isAskedFor(name, units) || words.some((word) => word.includes('$')));
}
