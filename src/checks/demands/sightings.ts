// Where a program uses a construct or calls a function. To forbid and to require both stand on this.

import type { Node } from 'web-tree-sitter';
import { CONSTRUCT_NOUNS, type Construct } from '../../languages/constructs.ts';
import type { Grammar, Weight } from '../../languages/grammar.ts';
import type { Meaning } from '../../languages/meanings.ts';
import { dotted, lastPartOf } from '../../languages/names.ts';
import { outlineOf } from '../../languages/outline.ts';
import { enclosing } from '../../languages/tree.ts';
import type { CodeFile } from '../code-file.ts';
import { isMade } from './calls.ts';
import { recursiveCalls } from './recursion.ts';
import { type Use, usesIn } from './uses.ts';

const TAKES_NAMES = /^(?:eval|exec|getattr|globals|vars|Function|Reflect\.get)$|(?:^|\.)get(?:Declared)?Method$/;

export interface Sighting {
  node: Node;
  weight: Weight;
}

export function constructIn(file: CodeFile, construct: Construct): Sighting[] {
  if (construct === 'recursion') {
    return recursiveCalls(file.program).filter(({ node }) => node.tree === file.root.tree && isCompiled(node));
  }
  const { weigh = () => 'certain' as const, makers = [], sources = [] } = file.grammar.constructs[construct] ?? {};
  const written = file.find(`construct.${construct}`).flatMap((node) => {
    const weight = weigh(node, file);
    return weight ? { node, weight } : [];
  });
  const made = usesOf(file, makers)
    .filter(({ meanings }) => meanings.some((each) => each.kind === 'library' && makers.includes(each.name)))
    .map(({ node }): Sighting => ({ node, weight: 'certain' }));
  const given = sources.flatMap((name) => callsOf(file, name, 'library'));
  const arguable = given.map(({ node }): Sighting => ({ node, weight: 'arguable' }));
  return [...arguable, ...written, ...made].filter(({ node }) => isCompiled(node));
}

export function nounOf({ grammar }: CodeFile, construct: Construct): string {
  return grammar.constructs[construct]?.noun ?? CONSTRUCT_NOUNS[construct];
}

/**
 * `sort` stands for every function and method of that name, and `Arrays.sort` for one. A ban is on the library's, and
 * a requirement is met by the student's own too.
 */
export function callsOf(file: CodeFile, written: string, whose: 'library' | 'any'): Sighting[] {
  const wanted = dotted(written).replace(/\(\)$/, '').replace('.prototype.', '.');
  const isWanted = (name: string) => name === wanted || name.endsWith(`.${wanted}`);
  const weigh = (meaning: Meaning, use: Use): Weight | undefined => {
    if (meaning.kind === 'library') {
      // What is read from an object may well be a field.
      const mayBeField = meaning.isMethod && use.how === 'value' && !isBuiltinMethod(meaning.name, file.grammar);
      return !mayBeField && (isWanted(meaning.name) || isKin(meaning.name, wanted, file.grammar))
        ? 'certain'
        : undefined;
    }
    if (whose === 'any' && (meaning.kind !== 'unknown' || use.how === 'call')) {
      const isOwn = meaning.kind === 'function' || meaning.kind === 'class';
      if ((isOwn || use.how === 'call') && [use.written, ownNameOf(meaning)].some(isWanted)) return 'certain';
    }
    const isMethod = meaning.kind === 'unknown' && use.how === 'call' && meaning.member === lastPartOf(wanted);
    return isMethod ? weighMethod(use, wanted, file) : undefined;
  };
  return usesOf(file, [wanted]).flatMap((use) => {
    // To name a type calls nothing, unless it is to make an object.
    if (use.how === 'type' && !isMade(use.node)) return [];
    if (isInText(use, wanted, file)) return { node: use.node, weight: 'unsure' };
    const weights = use.meanings.map((meaning) => weigh(meaning, use));
    const weight = weights.includes('certain') ? 'certain' : weights.find(Boolean);
    return weight && isCompiled(use.node) ? { node: use.node, weight } : [];
  });
}

/** As in `eval("sorted(items)")`, or in `getattr(math, name)` where the file has the name in a string. */
function isInText({ node, written, how }: Use, wanted: string, { root }: CodeFile): boolean {
  if (how !== 'call' || written === wanted || !TAKES_NAMES.test(written)) return false;
  const given = node.nextNamedSibling?.text ?? '';
  // A plain name for `getattr` is followed like any other.
  if (written === 'getattr' && /^\([^,]*,\s*(["'])\w*\1\s*[,)]/.test(given)) return false;
  const name = lastPartOf(wanted);
  if (/^\(\s*\w?["'`]/.test(given)) return joined(given).split(/\W+/).includes(name);
  return ['"', "'", '`'].some((mark) => joined(root.text).includes(mark + name + mark));
}

/** With `"sq" + "rt"` as one string. */
function joined(source: string): string {
  return source.replace(/["'] ?\+ ?["']/g, '');
}

/** Working out every name is slow, and needless where the text has none of these. */
function usesOf({ program, root }: CodeFile, names: readonly string[]): Use[] {
  const isMentioned = program.some((tree) => names.some((name) => joined(tree.root.text).includes(lastPartOf(name))));
  return isMentioned ? usesIn(program).filter(({ node }) => node.tree === root.tree) : [];
}

/** For a method with the wanted name, on an object whose class is not known. */
function weighMethod({ written, meanings }: Use, wanted: string, file: CodeFile): Weight | undefined {
  const { program, grammar } = file;
  const [method = '', owner] = wanted.split('.').reverse();
  const mayBeOwn = outlineOf(program).methodsNamed(method).length > 0;
  // Where one of a variable's values shows its class, the others are taken to be of that class too.
  if (meanings.some((each) => each.kind === 'function' || (each.kind === 'library' && owner))) return undefined;
  if (owner === undefined || `.${written}`.endsWith(`.${wanted}`)) return mayBeOwn ? 'unsure' : 'certain';
  if (grammar.builtinClasses?.test(owner))
    return mayBeOwn || grammar.commonMethods?.test(method) ? 'unsure' : 'certain';
  // An object of that class, or that module as a value, must have come from somewhere.
  const isOwner = (meaning: Meaning) => meaning.kind === 'library' && lastPartOf(meaning.name) === owner;
  return usesIn(program).some((use) => use.meanings.some(isOwner)) ? 'unsure' : undefined;
}

function ownNameOf(meaning: Meaning): string {
  if (meaning.kind === 'function')
    return [meaning.definition.owner ?? [], meaning.definition.shortName].flat().join('.');
  return meaning.kind === 'class' ? meaning.name : '';
}

function isBuiltinMethod(name: string, { builtinClasses }: Grammar): boolean {
  return builtinClasses?.test(name.slice(0, name.lastIndexOf('.'))) ?? false;
}

/** `List.sort` is the `sort` of an `ArrayList` too. */
function isKin(name: string, wanted: string, { constructs }: Grammar): boolean {
  const [[method, owner], [wantedMethod, wantedOwner]] = [name.split('.').reverse(), wanted.split('.').reverse()];
  if (method !== wantedMethod || !/^(?:List|Map|Set)$/.test(wantedOwner ?? '')) return false;
  const kinds = Object.values(constructs).map(({ makers = [] }) => makers.map(lastPartOf));
  return kinds.some((kind) => kind.includes(owner ?? '') && kind.includes(wantedOwner ?? ''));
}

/** `#if 0` is how C comments out what holds comments. */
export function isCompiled(node: Node): boolean {
  return !enclosing(node, (outer) => {
    if (outer.type !== 'preproc_if' || outer.childForFieldName('condition')?.text !== '0') return false;
    return node.startIndex < (outer.childForFieldName('alternative')?.startIndex ?? Infinity);
  });
}
