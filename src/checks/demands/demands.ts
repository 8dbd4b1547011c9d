// What a check forbids or requires.
import type { Node } from 'web-tree-sitter';
import { quote, shorten } from '../../base/text/visible.ts';
import { CONSTRUCT_NOUNS } from '../../languages/constructs.ts';
import { importsIn } from '../../languages/names.ts';
import { lineOf } from '../../languages/tree.ts';
import type { Finding } from '../../results/types.ts';
import { aboutAll, type Check, type RuleFinding } from '../check.ts';
import type { CodeFile } from '../code-file.ts';
import { callsIn, constructIn, nounOf, type Sighting } from './sightings.ts';

export function forbidden(file: CodeFile, { forbid, forbidImports, forbidCalls, query }: Check): RuleFinding[] {
  // A list comprehension is two constructs, and is named once.
  const written = new Map<number, RuleFinding>();
  for (const construct of forbid) {
    const noun = nounOf(file, construct);
    for (const { node, isArguable } of constructIn(file, construct)) {
      written.set(node.id, isArguable ? doubt(node, `using ${noun}`) : finding(node, `uses ${noun}`));
    }
  }

  const called = forbidCalls.flatMap((name) =>
    callsIn(file, name)
      .filter(({ isOwn }) => !isOwn)
      .map(({ node, isArguable }) =>
        isArguable ? doubt(node, `calling ${name}()`) : finding(node, `calls ${name}()`),
      ),
  );

  const matched = (query === undefined ? [] : (file.search(query) ?? [])).map(({ node, message }) => {
    const [text = ''] = node.text.split('\n', 1);
    return message ? { line: lineOf(node), message } : finding(node, `has ${quote(shorten(text, 40))}`);
  });
  return [...written.values(), ...called, ...forbiddenImports(file, forbidImports), ...matched];
}

type NamedCode = CodeFile & { name: string };

/** What the check requires, and none of the files has. */
export function missing(files: readonly NamedCode[], { require = [], requireCalls = [] }: Check): Finding[] {
  return [
    ...require.flatMap((name) => unlessSeen(files, `use ${CONSTRUCT_NOUNS[name]}`, (file) => constructIn(file, name))),
    ...requireCalls.flatMap((name) => unlessSeen(files, `call ${name}()`, (file) => callsIn(file, name))),
  ];
}

function unlessSeen(files: readonly NamedCode[], what: string, look: (file: CodeFile) => Sighting[]): Finding[] {
  const seen = files.flatMap((file) =>
    look(file).map(({ node, isArguable }) => {
      const line = lineOf(node);
      return { file: file.name, line, isDoubtful: isArguable || file.isGiven(line) };
    }),
  );
  if (seen.some(({ isDoubtful }) => !isDoubtful)) {
    return [];
  }
  const [nearest] = seen;
  if (nearest) {
    const message = `The program must ${what}, and this line may not count.`;
    return [{ file: nearest.file, line: nearest.line, message, review: true }];
  }
  const finding = aboutAll(`The program does not ${what}, which this assignment requires.`);
  // It may stand in the part that the grammar could not read.
  return [files.some(({ root }) => root.hasError) ? { ...finding, review: true } : finding];
}

function forbiddenImports(file: CodeFile, names: readonly string[]): RuleFinding[] {
  const bare = names.map((name) => name.replace(/^<|>$|\.\*$/g, ''));
  // A header's `.h` does not make it part of a module: <string.h> is not in C++'s <string>.
  const isPart = (module: string, name: string) =>
    module.startsWith(`${name}/`) ||
    (module.startsWith(`${name}.`) && !(file.grammar.hasOverloads && module === `${name}.h`));
  const isForbidden = (module: string) => bare.some((name) => name === '*' || module === name || isPart(module, name));
  return (bare.length > 0 ? importsIn(file) : []).flatMap(({ node, modules, isEverything }) => {
    const module = modules.find(isForbidden);
    if (module === undefined) {
      return isEverything ? doubt(node, `importing ${bare[0]}`) : [];
    }
    return finding(node, `imports ${module.slice(0, 60)}`);
  });
}

function finding(node: Node, what: string): RuleFinding {
  return { line: lineOf(node), message: `This line ${what}, which this assignment forbids.` };
}

function doubt(node: Node, what: string): RuleFinding {
  return { line: lineOf(node), message: `This line may count as ${what}.`, review: true };
}
