// Where a file calls a function, hands one on as a value or names a type, and what each of those stands for.
import type { Node } from 'web-tree-sitter';
import { once } from '../../base/once.ts';
import { codeOfMacro } from '../../languages/braces.ts';
import { type Meaning, type Meanings, meaningsIn } from '../../languages/meanings.ts';
import { dotted, lastPartOf, writtenName } from '../../languages/names.ts';
import { fits } from '../../languages/overloads.ts';
import type { Match, NamedTree } from '../../languages/tree.ts';

export interface Use {
  node: Node;
  how: 'call' | 'value' | 'type';
  written: string;
  meanings: Meaning[];
}

// A name that is called or has a template's arguments, or one that is all of the macro.
const IN_MACRO = /(?<![\w.:>])[A-Za-z_](?:\w|\.|::|->)*(?=\s*[(<])|^\s*[A-Za-z_][\w:]*\s*$/g;

/** Those in all of a program's files. */
export const usesIn = once((program: readonly NamedTree[]): Use[] => {
  const meanings = meaningsIn(program);
  return program.flatMap((tree) => {
    const use = (how: Use['how'], match: Match, meant: Meaning[]): Use => ({
      node: match.it,
      how,
      written: writtenName(match),
      meanings: meant.map((each) => plain(each, tree)),
    });
    const { predefined } = tree.grammar;
    // In `return count`, a variable that was never set is a slip, and no function.
    const isDefined = (each: Meaning) =>
      each.kind !== 'library' ||
      each.name.includes('.') ||
      Boolean(each.importer) ||
      (predefined?.has(each.name) ?? true);
    const handed = tree.matches('handed').filter(({ it }) => !tree.has('tested', it));
    return [
      ...tree
        .matches('call')
        .map((call) => use(call.it.text.endsWith('.bind') ? 'value' : 'call', call, called(call, tree, meanings))),
      ...tree.matches('type').map((type) => use('type', type, meanings.of(type.it))),
      ...handed.map((each) => use('value', each, meanings.of(each.it).filter(isDefined))),
      ...tree.find('macro').flatMap((node) =>
        namesInMacro(node).map((name) => ({
          ...use('call', { it: node }, meanings.named(name, node)),
          written: name,
        })),
      ),
    ];
  });
});

/** Where there are overloads, a call that none of the student's functions can take is of the library's. */
function called(call: Match, tree: NamedTree, meanings: Meanings): Meaning[] {
  const meant = meanings.called(call);
  if (!tree.grammar.hasOverloads) return meant;
  const fitting = meant.filter((each) => each.kind !== 'function' || fits(each.definition, call, meanings.outline));
  if (fitting.length > 0) return fitting;
  const name = writtenName(call);
  return name.includes('.') || call.it.type === 'field_expression' ? meant : meanings.fromOutside(name, tree);
}

function plain(meaning: Meaning, { grammar }: NamedTree): Meaning {
  if (meaning.kind !== 'library') return meaning;
  return { ...meaning, name: meaning.name.replace(grammar.builtins ?? /^$/, '').replace('.prototype.', '.') };
}

function namesInMacro(body: Node): string[] {
  const parameters = body.parent?.childForFieldName('parameters')?.namedChildren.map(({ text }) => text) ?? [];
  const own = body.parent?.childForFieldName('name')?.text;
  const names = (codeOfMacro(body).match(IN_MACRO) ?? []).map(dotted);
  return names.filter((name) => !parameters.includes(name) && lastPartOf(name) !== own);
}
