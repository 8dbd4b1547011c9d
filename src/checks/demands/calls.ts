// Which of the student's own functions each call may reach.

import type { Node } from 'web-tree-sitter';
import { once } from '../../base/once.ts';
import type { Meaning } from '../../languages/meanings.ts';
import type { Definition } from '../../languages/names.ts';
import { type Outline, outlineOf } from '../../languages/outline.ts';
import type { NamedTree } from '../../languages/tree.ts';
import { type Use, usesIn } from './uses.ts';

export interface Call {
  node: Node;
  to: Definition;
  /** Not so where the object's class is not known, or where several overloads could take it. */
  isSure: boolean;
  isHanded: boolean;
  /** It is the class that is named, and `to` is its constructor. */
  isMaking: boolean;
}

const CONSTRUCTOR = /^(?:__init__|constructor)$/;

export const callsIn = once((program: readonly NamedTree[]): Call[] => {
  const outline = outlineOf(program);
  return usesIn(program).flatMap((use) => {
    const { node, how } = use;
    const named = use.meanings.flatMap((each) => (each.kind === 'function' ? each.definition : []));
    const possible = how === 'call' ? use.meanings.flatMap((each) => mayReach(each, use, outline)) : [];
    const constructors = use.meanings.flatMap((each) => (each.kind === 'class' ? makersOf(each.name, outline) : []));
    const isOverloaded = named.length > 1 && outline.treeOf(node).grammar.hasOverloads;
    // Some object keeps the function under this name, and it may not be this object.
    const isGuessed = ({ shortName }: Definition) =>
      use.meanings.some((each) => each.kind === 'unknown' && each.member !== undefined && each.member !== shortName);
    const call = { node, isHanded: how === 'value', isMaking: false };
    return [
      ...named.map((to) => ({ ...call, to, isSure: !isOverloaded && !isGuessed(to) })),
      ...possible.map((to) => ({ ...call, to, isSure: false })),
      ...constructors.map((to) => ({ ...call, to, isSure: how === 'call' || isMade(node), isMaking: true })),
    ];
  });
});

/** Whether a type is named in order to make an object. */
export function isMade(type: Node): boolean {
  const whole = type.parent?.type === 'generic_type' ? type.parent : type;
  return whole.previousSibling?.type === 'new';
}

/** The methods that an object of unknown class may have, and those that replace the one that is named. */
function mayReach(meaning: Meaning, { written, meanings }: Use, outline: Outline): Definition[] {
  if (meaning.kind === 'unknown') {
    // A variable that is given one of the library's objects is taken to hold no other kind.
    return meaning.member && !meanings.some(({ kind }) => kind === 'library')
      ? outline.methodsNamed(meaning.member)
      : [];
  }
  if (meaning.kind !== 'function' || written.startsWith('super')) return [];
  const { owner, shortName } = meaning.definition;
  if (owner === undefined || written.startsWith(`${owner}.`)) return [];
  const replacesIt = (other: Definition) => outline.lineage(other.owner ?? '').indexOf(owner) > 0;
  return outline.methodsNamed(shortName).filter(replacesIt);
}

function makersOf(className: string, { functions }: Outline): Definition[] {
  return functions.filter(
    ({ owner, shortName }) => owner === className && (shortName === owner || CONSTRUCTOR.test(shortName)),
  );
}
