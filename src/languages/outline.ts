// The functions, classes and fields that a program's files declare, and which belongs to which.
import type { Node } from 'web-tree-sitter';
import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import { reachable } from '../base/reachable.ts';
import { type Definition, dotted, functionsIn, lastPartOf } from './names.ts';
import { type Binding, declaredIn } from './scopes.ts';
import { enclosing, type Match, type NamedTree } from './tree.ts';

type Field = Binding & { owner: string | undefined };

// This keeps the work small on source that is made to blow it up.
const MAX_LINEAGE = 60;

export const outlineOf = once((program: readonly NamedTree[]) => new Outline(program));

export class Outline {
  readonly functions: Definition[];
  readonly prototypes: Definition[];
  private readonly byName: Map<string, Definition[]>;
  private readonly byNode: Map<string, Definition>;
  private readonly classes: Map<string, Match[]>;
  private readonly fields: Map<string, Field[]>;
  private readonly bases: Map<string | undefined, Node[]>;

  constructor(readonly program: readonly NamedTree[]) {
    this.functions = program.flatMap((tree) => functionsIn(tree));
    this.prototypes = program.flatMap((tree) => functionsIn(tree, 'prototype'));
    this.byName = groupBy(this.functions, ({ shortName }) => shortName);
    this.byNode = new Map(this.functions.map((each) => [this.keyOf(each.it), each]));
    const classes = program.flatMap((tree) => tree.matches('class'));
    this.classes = groupBy(classes, ({ name }) => name?.text ?? '');
    const bases = program.flatMap((tree) => tree.find('base'));
    this.bases = groupBy(bases, (base) => this.classAround(base));
    const fields = program.flatMap((tree) => declaredIn(tree, 'field'));
    this.fields = groupBy(
      fields.map((each) => ({ ...each, owner: this.classAround(each.it) })),
      ({ name }) => name.text,
    );
  }

  treeOf(node: Node): NamedTree {
    return this.program.find(({ root }) => root.tree === node.tree) as NamedTree;
  }

  /** No other node of the program has it. */
  keyOf(node: Node): string {
    return `${this.treeOf(node).name}\0${node.id}`;
  }

  functionAt(node: Node): Definition | undefined {
    return this.byNode.get(this.keyOf(node));
  }

  functionAround(node: Node): Definition | undefined {
    const tree = this.treeOf(node);
    const outer = enclosing(node, (each) => tree.has('function', each));
    return outer && this.functionAt(outer);
  }

  /** Methods too. */
  functionsNamed(name: string): Definition[] {
    return this.byName.get(name) ?? [];
  }

  methodsNamed(name: string): Definition[] {
    return this.functionsNamed(name).filter(({ owner }) => owner !== undefined);
  }

  /** Those of the first of these classes that has any. */
  methodsOf(classes: readonly string[], name: string): Definition[] {
    const byOwner = groupBy(this.methodsNamed(name), ({ owner }) => owner);
    return byOwner.get(classes.find((each) => byOwner.has(each))) ?? [];
  }

  fieldsNamed(name: string): Field[] {
    return this.fields.get(name) ?? [];
  }

  fieldsOf(classes: readonly string[], name: string): Field[] {
    return this.fieldsNamed(name).filter(({ owner }) => owner !== undefined && classes.includes(owner));
  }

  classesNamed(name: string): Match[] {
    return this.classes.get(name) ?? [];
  }

  isOwnClass(name: string): boolean {
    return this.classes.has(name);
  }

  classAround(node: Node): string | undefined {
    const tree = this.treeOf(node);
    const ownerOf = (outer: Node) =>
      tree.has('class', outer)
        ? (tree.match('class', outer)?.name?.text ?? '')
        : tree.has('function', outer) && this.functionAt(outer)?.owner;
    const outer = enclosing(node, (each) => typeof ownerOf(each) === 'string');
    return outer && String(ownerOf(outer));
  }

  /** A class, and then all that it extends. */
  readonly lineage = once((name: string): string[] => {
    const basesOf = (heir: string) => (this.bases.get(heir) ?? []).map(({ text }) => lastPartOf(dotted(text)));
    return [...reachable([name], basesOf)].slice(0, MAX_LINEAGE);
  });

  /** The classes whose members a method of `owner` names bare: its own, those that it extends, and those round it. */
  seenFrom(at: Node, owner: string): string[] {
    const inner = this.classesNamed(owner).find(({ it }) => it.tree === at.tree)?.it;
    const isRound = ({ it }: Match) => inner && it.startIndex < inner.startIndex && inner.endIndex <= it.endIndex;
    const outer = this.treeOf(at).matches('class').filter(isRound);
    return [owner, ...outer.map(({ name }) => name?.text ?? '').reverse()].flatMap((each) => this.lineage(each));
  }
}
