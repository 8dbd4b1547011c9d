// Where a file uses a construct or calls a function. To forbid and to require both stand on this.
import type { Node } from 'web-tree-sitter';
import { CONSTRUCT_NOUNS, type Construct } from '../../languages/constructs.ts';
import { dotted, lastPartOf, usesOf } from '../../languages/names.ts';
import type { CodeFile } from '../code-file.ts';
import { recursiveCalls } from './recursion.ts';

export interface Sighting {
  node: Node;
  /** A teacher may well see it otherwise. */
  isArguable: boolean;
}

export function constructIn(file: CodeFile, construct: Construct): Sighting[] {
  if (construct === 'recursion') {
    return recursiveCalls(file);
  }
  const { weigh = () => 'certain', makers = [] } = file.grammar.constructs[construct] ?? {};
  const written = file.find(`construct.${construct}`).flatMap((node) => {
    const weight = weigh(node, file);
    return weight ? { node, isArguable: weight === 'arguable' } : [];
  });
  const made = usesOf(file, makers, file.program)
    .filter(({ names, isOwn }) => !isOwn && names.some((name) => makers.includes(name)))
    .map(({ node }) => ({ node, isArguable: false }));
  return [...written, ...made];
}

export function nounOf({ grammar }: CodeFile, construct: Construct): string {
  return grammar.constructs[construct]?.noun ?? CONSTRUCT_NOUNS[construct];
}

/** `sort` stands for every function and method of that name, and `Arrays.sort` for one. */
export function callsIn(file: CodeFile, written: string): (Sighting & { isOwn: boolean })[] {
  const wanted = dotted(written).replace(/\(\)$/, '');
  const calls = usesOf(file, [wanted], file.program)
    .filter(({ names }) => names.some((name) => name === wanted || name.endsWith(`.${wanted}`)))
    // To name a type calls nothing, unless it is to make an object.
    .filter(
      ({ node }) =>
        !file.has('type', node) ||
        /new\s+$/.test(file.lines[node.startPosition.row]?.slice(0, node.startPosition.column).slice(-40) ?? ''),
    )
    .map(({ node, isOwn }) => ({ node, isOwn, isArguable: false }));
  const inMacros = file
    .find('macro')
    .filter(({ text }) => text.split(/\W+/).includes(lastPartOf(wanted)))
    .map((node) => ({ node, isOwn: false, isArguable: true }));
  return [...calls, ...inMacros];
}
