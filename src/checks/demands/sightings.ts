// Where a file uses a construct or calls a function. To forbid and to require both stand on this.
import type { Node } from 'web-tree-sitter';
import { CONSTRUCT_NOUNS, type Construct } from '../../languages/constructs.ts';
import { dotted, lastPartOf, type Use, usesOf } from '../../languages/names.ts';
import { enclosing } from '../../languages/tree.ts';
import type { CodeFile } from '../code-file.ts';
import { recursiveCalls } from './recursion.ts';

export interface Sighting {
  node: Node;
  /** A teacher may well see it otherwise. */
  isArguable: boolean;
}

// Classes whose objects are made without naming them.
const NEEDS_NO_NAME = /^(?:str|list|dict|set|prototype)$/;

export function constructIn(file: CodeFile, construct: Construct): Sighting[] {
  if (construct === 'recursion') {
    return recursiveCalls(file).filter(isCompiled);
  }
  const { weigh = () => 'certain', makers = [] } = file.grammar.constructs[construct] ?? {};
  const written = file.find(`construct.${construct}`).flatMap((node) => {
    const weight = weigh(node, file);
    return weight ? { node, isArguable: weight === 'arguable' } : [];
  });
  const made = usesOf(file, makers, file.program)
    .filter(({ names, isOwn }) => !isOwn && names.some((name) => makers.includes(name)))
    .map(({ node }) => ({ node, isArguable: false }));
  return [...written, ...made].filter(isCompiled);
}

export function nounOf({ grammar }: CodeFile, construct: Construct): string {
  return grammar.constructs[construct]?.noun ?? CONSTRUCT_NOUNS[construct];
}

/** `sort` stands for every function and method of that name, and `Arrays.sort` for one. */
export function callsIn(file: CodeFile, written: string): (Sighting & { isOwn: boolean })[] {
  const wanted = dotted(written).replace(/\(\)$/, '');
  const uses = usesOf(file, [wanted], file.program);
  const calls = uses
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
  const called = new Set(calls.map(({ node }) => node));
  const others = uses.filter(({ node }) => !called.has(node));
  return [...calls, ...methodCalls(file, wanted, others), ...inMacros].filter(isCompiled);
}

/** An object's class is not known, so `keyboard.nextLine()` may be `Scanner.nextLine` in a file that has that class. */
function methodCalls(file: CodeFile, wanted: string, uses: readonly Use[]) {
  const [method, owner] = wanted.split('.').reverse();
  const isOwner = ({ text }: Node) => lastPartOf(dotted(text)) === owner;
  if (owner === undefined || !(NEEDS_NO_NAME.test(owner) || file.find('type').some(isOwner))) return [];
  return uses
    .filter(({ names: [name = ''], isOwn }) => !isOwn && name.endsWith(`.${method}`) && !/^[A-Z]\w*\.\w+$/.test(name))
    .map(({ node }) => ({ node, isOwn: false, isArguable: true }));
}

/** `#if 0` is how C comments out what holds comments. */
function isCompiled({ node }: Sighting): boolean {
  return !enclosing(node, (outer) => {
    if (outer.type !== 'preproc_if' || outer.childForFieldName('condition')?.text !== '0') return false;
    return node.startIndex < (outer.childForFieldName('alternative')?.startIndex ?? Infinity);
  });
}
