import type * as TreeSitter from 'web-tree-sitter';
import type { Node, Query, Tree } from 'web-tree-sitter';
import { attempt } from '../base/attempt.ts';
import { once } from '../base/once.ts';
import { type Grammar, NAME_ROLES } from './grammar.ts';
import type { Match, SourceTree } from './tree.ts';

export interface Parser {
  /** The tree is outside the garbage collector's reach: delete it. */
  parse(text: string): Tree;
  view(tree: Tree): SourceTree;
  /** Throws if it is no query for this language. */
  compile(query: string): Query;
}

/** The caller starts the runtime and finds the grammar's WebAssembly, which a page and Node do each in its own way. */
export async function createParser(treeSitter: typeof TreeSitter, grammar: Grammar, wasm: Uint8Array): Promise<Parser> {
  const language = await treeSitter.Language.load(wasm);
  const parser = new treeSitter.Parser().setLanguage(language);
  const compiled = once((source: string) => new treeSitter.Query(language, source));
  const compile = once((source: string) => compileQuery(source, compiled));
  const tables = once((isOfNames: boolean) => compiled(tableOf(grammar, isOfNames)));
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
    view: ({ rootNode }) => viewOf(rootNode, grammar, tables, compile),
    compile,
  };
}

/**
 * Compiling a query and walking a tree are most of the cost, so many rows make one query, with each `@it` named for its row.
 * Those that tell what names mean are apart, as many checks never ask.
 */
function tableOf({ queries, constructs }: Grammar, isOfNames: boolean): string {
  const forms = Object.entries(constructs).map(([name, { query = '' }]) => [`construct.${name}`, query] as const);
  return [...Object.entries(queries), ...forms]
    .filter(([row]) => NAME_ROLES.has(row) === isOfNames)
    .map(([row, query]) => query.replace(/@it\b/g, `@it.${row}`))
    .join('\n');
}

function viewOf(
  root: Node,
  grammar: Grammar,
  tables: (isOfNames: boolean) => Query,
  compile: Parser['compile'],
): SourceTree {
  const rowsOf = once((isOfNames: boolean) => {
    const rows = new Map<string, Map<number, Match>>();
    for (const { captures } of tables(isOfNames).matches(root)) {
      const parts = Object.fromEntries(captures.map(({ name, node }) => [name, node]));
      for (const { name, node } of captures.filter((each) => each.name.startsWith('it.'))) {
        const row = rows.get(name) ?? new Map<number, Match>();
        rows.set(name, row.set(node.id, { ...row.get(node.id), ...parts, it: node }));
      }
    }
    return rows;
  });
  const rowOf = once((role: string) => rowsOf(NAME_ROLES.has(role)).get(`it.${role}`));
  const matches = once((role: string) =>
    [...(rowOf(role)?.values() ?? [])].sort((a, b) => a.it.startIndex - b.it.startIndex),
  );
  return {
    root,
    grammar,
    matches,
    find: (role) => matches(role).map(({ it }) => it),
    has: (role, node) => rowOf(role)?.has(node.id) ?? false,
    match: (role, node) => rowOf(role)?.get(node.id),
    search(source) {
      const query = attempt(() => compile(source));
      return query?.matches(root).flatMap(({ captures, setProperties }) => {
        // A match stands at its first capture, less those such as `@_name` that only serve a predicate.
        const capture = captures.find(({ name }) => !name.startsWith('_')) ?? captures[0];
        return capture ? { node: capture.node, message: setProperties?.message ?? undefined } : [];
      });
    },
  };
}

/** For a teacher's query. Throws what is wrong. A pattern that captures nothing is given a capture, as a match has no place without one. */
function compileQuery(source: string, compile: (source: string) => Query): Query {
  const query = compile(source);
  const [unknown] = query.predicates.flat();
  if (unknown) {
    throw new Error(`There is no predicate #${unknown.operator}. Use #eq?, #match? or #any-of?, or one with not-`);
  }
  if (query.patternCount() === 0) {
    throw new Error('It has no pattern');
  }
  const patterns = query.captureQuantifiers.map((quantifiers, index) => {
    const text = source.slice(query.startIndexForPattern(index), query.endIndexForPattern(index));
    return quantifiers.some(Boolean) ? text : `${text}\n@found`;
  });
  return compile(patterns.join('\n'));
}
