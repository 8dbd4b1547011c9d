import type { Node } from 'web-tree-sitter';
import { quote, shorten } from '../../base/text/visible.ts';
import { importsIn } from '../../languages/names.ts';
import { lineOf } from '../../languages/tree.ts';
import type { Check, RuleFinding } from '../check.ts';
import type { CodeFile } from '../code-file.ts';
import { callsIn, constructIn, nounOf } from './sightings.ts';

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
