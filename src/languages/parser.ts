import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Node, Query, Tree } from 'web-tree-sitter';
import { attempt } from '../base/attempt.ts';
import { once } from '../base/once.ts';
import { packageRoot } from '../base/package.ts';
import type { Grammar } from './grammar.ts';
import type { Language } from './language.ts';
import { compileQuery, searchWith } from './query.ts';
import type { Match, SourceTree } from './tree.ts';

export interface Parser {
  /** The tree is outside the garbage collector's reach: delete it. */
  parse(text: string): Tree;
  view(tree: Tree): SourceTree;
  /** Throws if it is no query for this language. */
  compile(query: string): Query;
}

// Starting the runtime again would strand the grammars that are loaded.
const runtime = once(async () => {
  const treeSitter = await import('web-tree-sitter');
  await treeSitter.Parser.init({ locateFile: () => inDist('web-tree-sitter.wasm') });
  return treeSitter;
});

/** Loads a language's WebAssembly when it is first wanted. */
export const loadParser = once(async ({ grammar }: Language): Promise<Parser> => {
  const treeSitter = await runtime();
  const language = await treeSitter.Language.load(readFileSync(inDist(grammar.file)));
  const parser = new treeSitter.Parser().setLanguage(language);
  const compiled = once((source: string) => new treeSitter.Query(language, source));
  const compile = once((source: string) => compileQuery(source, compiled));
  const table = wholeTable(grammar);
  // A file is read for similarity just after it is checked.
  let last: { text: string; tree: Tree } | undefined;
  return {
    parse(text) {
      if (last?.text !== text) {
        const tree = parser.parse(text);
        if (!tree) {
          throw new Error('the parser gave up');
        }
        last?.tree.delete();
        last = { text, tree };
      }
      return last.tree.copy();
    },
    view: ({ rootNode }) => viewOf(rootNode, grammar, compiled(table), compile),
    compile,
  };
});

function inDist(name: string): string {
  return join(packageRoot(), 'dist', name);
}

/** Compiling a query and walking a tree are most of the cost, so the table is one query, with each `@it` named for its row. */
function wholeTable({ queries, constructs }: Grammar): string {
  const forms = Object.entries(constructs).map(([name, { query = '' }]) => [`construct.${name}`, query] as const);
  return [...Object.entries(queries), ...forms].map(([row, query]) => query.replace(/@it\b/g, `@it.${row}`)).join('\n');
}

function viewOf(root: Node, grammar: Grammar, table: Query, compile: Parser['compile']): SourceTree {
  const rows = new Map<string, Map<number, Match>>();
  for (const { captures } of table.matches(root)) {
    const parts = Object.fromEntries(captures.map(({ name, node }) => [name, node]));
    for (const { name, node } of captures.filter((each) => each.name.startsWith('it.'))) {
      const row = rows.get(name) ?? new Map<number, Match>();
      rows.set(name, row.set(node.id, { ...row.get(node.id), ...parts, it: node }));
    }
  }
  const matches = once((role: string) =>
    [...(rows.get(`it.${role}`)?.values() ?? [])].sort((a, b) => a.it.startIndex - b.it.startIndex),
  );
  return {
    root,
    grammar,
    matches,
    find: (role) => matches(role).map(({ it }) => it),
    has: (role, node) => rows.get(`it.${role}`)?.has(node.id) ?? false,
    search(source) {
      const query = attempt(() => compile(source));
      return query && searchWith(query, root);
    },
  };
}
