// A teacher's own tree-sitter query.
import type { Node, Query } from 'web-tree-sitter';

/** Throws what is wrong with it. A pattern that captures nothing is given a capture, as a match has no place without one. */
export function compileQuery(source: string, compile: (source: string) => Query): Query {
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

/** A match stands at its first capture, less those such as `@_name` that only serve a predicate. */
export function searchWith(query: Query, root: Node): { node: Node; message: string | undefined }[] {
  return query.matches(root).flatMap(({ captures, setProperties }) => {
    const capture = captures.find(({ name }) => !name.startsWith('_')) ?? captures[0];
    return capture ? { node: capture.node, message: setProperties?.message ?? undefined } : [];
  });
}
