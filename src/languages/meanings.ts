// What an expression may stand for, as far as the program's imports, declarations and assignments show.
// The order in which the code runs is not followed, so a variable stands for all that it is ever given.

import type { Node } from 'web-tree-sitter';
import { once } from '../base/once.ts';
import { fileOfModule } from './modules.ts';
import { type Definition, dotted, importsIn, lastPartOf } from './names.ts';
import { type Outline, outlineOf } from './outline.ts';
import { type Binding, bindingsAt, outermostBindings } from './scopes.ts';
import { enclosing, type Match, type NamedTree } from './tree.ts';

export type Meaning =
  /** What the program does not define, by its full name. With an `importer`, more parts may yet name one of its files. */
  | { kind: 'library'; name: string; importer?: NamedTree | undefined; isMethod?: boolean }
  | { kind: 'module'; name: string; importer: NamedTree; tree: NamedTree }
  | { kind: 'function'; definition: Definition }
  | { kind: 'class'; name: string }
  | { kind: 'object'; className: string; isOwn: boolean }
  /** A value whose class is not known, or a `member` of one. */
  | { kind: 'unknown'; member?: string };

const UNKNOWN: Meaning[] = [{ kind: 'unknown' }];
const OWN_OBJECT = /^(?:self|cls|this)$/;
const STANDARD = /^(?:javax?|std)(?:\.|$)/;
// These keep the work small on source that is made to blow it up.
const MAX_DEPTH = 60;
const MAX_MEANINGS = 24;

export const meaningsIn = once((program: readonly NamedTree[]) => new Meanings(outlineOf(program)));

export class Meanings {
  private readonly ofBindings = new WeakMap<readonly Binding[], Meaning[]>();
  private readonly known = new Map<string, Meaning[]>();
  private depth = 0;

  constructor(readonly outline: Outline) {}

  /** What a match of the role `call` calls. */
  called({ it, object }: Match): Meaning[] {
    return object ? this.members(this.of(object), [it.text]) : this.of(it);
  }

  of(node: Node): Meaning[] {
    return this.remembered(this.outline.keyOf(node), () => this.workOut(node));
  }

  /** A name with dots, as if it stood at that node. */
  named(name: string, at: Node): Meaning[] {
    const [first = '', ...rest] = name.split('.');
    return this.members(this.lookUp(first, at), rest);
  }

  /** What one declaration gives its name. */
  bound({ it, value, type, member }: Binding): Meaning[] {
    const tree = this.outline.treeOf(it);
    const given = value ? this.members(this.of(value), member ? [member.text] : []) : UNKNOWN;
    // A default is only one of the values that a parameter may have.
    if (/^(?:default_parameter|assignment_pattern)$/.test(it.parent?.type ?? '')) return [...given, ...UNKNOWN];
    const typeName = type && dotted(tree.grammar.classIn?.(type.text) ?? type.text);
    if (!type || !typeName) return given;
    return [...this.named(typeName, type).flatMap(objectOf), ...given.filter(({ kind }) => kind !== 'unknown')];
  }

  private workOut(node: Node): Meaning[] {
    const tree = this.outline.treeOf(node);
    const definition = this.outline.functionAt(node);
    if (definition) return [asFunction(definition)];
    if (tree.has('class', node)) return [{ kind: 'class', name: tree.match('class', node)?.name?.text ?? '' }];
    const { object, name } = tree.match('member', node) ?? {};
    const inner = tree.match('wrapper', node)?.value;
    const member = object && name ? this.members(this.of(object), [dotted(name.text)]) : [];
    if (inner || object) return [...(inner ? this.of(inner) : []), ...member];
    if (tree.has('import', node)) return this.imported(tree.grammar.readImport(node, tree).path ?? [], tree);
    const literal = tree.grammar.literals?.[node.type];
    if (literal) return [{ kind: 'object', className: literal, isOwn: false }];
    const maker = tree.match('making', node)?.type;
    if (maker) return this.made(maker, tree);
    const isName = /identifier|^(?:this|super|template_\w+|generic_type|method_reference)$/.test(node.type);
    return isName ? this.named(dotted(node.text).replace(/\.new$/, ''), node) : UNKNOWN;
  }

  /** A call makes an object only if what it calls is a class. */
  private made(maker: Node, { grammar }: NamedTree): Meaning[] {
    if (maker.text === 'super') return this.lookUp('super', maker);
    const isClass = (name: string) => /^[A-Z]/.test(lastPartOf(name)) || grammar.builtinClasses?.test(name);
    return this.of(maker).flatMap((each): Meaning[] => {
      if (each.kind === 'function' && isClass(each.definition.shortName)) {
        return [{ kind: 'object', className: each.definition.shortName, isOwn: true }];
      }
      return each.kind === 'class' || (each.kind === 'library' && isClass(each.name)) ? objectOf(each) : UNKNOWN;
    });
  }

  private lookUp(name: string, at: Node): Meaning[] {
    const tree = this.outline.treeOf(at);
    const { sharesNames, hasOverloads, queries } = tree.grammar;
    const owner = hasOverloads || OWN_OBJECT.test(name) || name === 'super' ? this.outline.classAround(at) : undefined;
    if (owner !== undefined && OWN_OBJECT.test(name)) return [{ kind: 'object', className: owner, isOwn: true }];
    if (name === 'super') {
      const base = this.outline.lineage(owner ?? '')[1] ?? 'object';
      return [{ kind: 'object', className: base, isOwn: this.outline.isOwnClass(base) }];
    }
    // Where a function is no value, it may have the name of a variable.
    if (queries.handed || !tree.has('call', at) || at.type === 'method_reference') {
      const variables = this.variables(name, at, hasOverloads ? owner : undefined);
      // A file may import a name, and give it a value too.
      const isImported = importsOf(tree).aliases.has(name) && variables === outermostBindings(tree, name);
      if (variables.length > 0)
        return [...this.allBound(variables), ...(isImported ? this.fromOutside(name, tree) : [])];
    }
    const own = sharesNames ? this.shared(name, owner, tree) : [];
    return own.length > 0 ? own : this.fromOutside(name, tree);
  }

  private variables(name: string, at: Node, owner: string | undefined): Binding[] {
    const tree = this.outline.treeOf(at);
    const inScope = bindingsAt(tree, name, at);
    if (inScope.length > 0 || !tree.grammar.sharesNames) return inScope;
    const fields = owner === undefined ? [] : this.outline.fieldsOf(this.outline.seenFrom(at, owner), name);
    return fields.length > 0 ? fields : this.outline.program.flatMap((each) => outermostBindings(each, name));
  }

  /** The functions and classes that a bare name reaches, in whichever file they are. */
  private shared(name: string, owner: string | undefined, tree: NamedTree): Meaning[] {
    const namesakes = this.outline.functionsNamed(name);
    const [isImported] =
      importsOf(tree)
        .aliases.get(name)
        ?.map((part) => STANDARD.test(part)) ?? [];
    if (this.outline.isOwnClass(name)) return isImported ? [] : [{ kind: 'class', name }];
    const methods = owner === undefined ? [] : this.outline.methodsOf(this.outline.seenFrom(tree.root, owner), name);
    const free = namesakes.filter((each) => each.owner === undefined && !isImported);
    return (methods.length > 0 ? methods : free).map(asFunction);
  }

  /** What a name means if the file does not declare it. */
  fromOutside(name: string, tree: NamedTree): Meaning[] {
    const { aliases, opens } = importsOf(tree);
    const path = aliases.get(name);
    if (path) return this.imported(path, tree);
    const namespaces = opens.flatMap((each) => this.imported(each, tree));
    const opened = this.members(namespaces, [name]).filter(({ kind }) => kind !== 'unknown');
    // Another file's name counts if that file defines it or imports it by that name.
    const isFromOwn = opened.some((each) => each.kind !== 'library');
    return isFromOwn ? opened.filter(({ kind }) => kind !== 'library') : [{ kind: 'library', name }, ...opened];
  }

  private imported([first, ...rest]: readonly string[], importer: NamedTree): Meaning[] {
    if (first === undefined) return UNKNOWN;
    const isClass = importer.grammar.sharesNames && this.outline.isOwnClass(first);
    return this.members([isClass ? { kind: 'class', name: first } : this.settled(first, importer)], rest);
  }

  /** The student's own file, if the importer finds one by that name. */
  private settled(name: string, importer: NamedTree): Meaning {
    const tree = fileOfModule(name, importer, this.outline.program);
    return tree ? { kind: 'module', name, importer, tree } : { kind: 'library', name, importer };
  }

  private members(holders: Meaning[], names: readonly string[]): Meaning[] {
    const step = (all: Meaning[], name: string) => fewest(all.flatMap((each) => this.member(each, name)));
    return names.slice(0, MAX_DEPTH).reduce(step, holders);
  }

  private member(holder: Meaning, name: string): Meaning[] {
    switch (holder.kind) {
      case 'library': {
        const { importer, isMethod = false } = holder;
        const inNamespace = STANDARD.test(holder.name) || isMethod ? [] : this.inNamespace(holder.name, name);
        if (inNamespace.length > 0) return inNamespace;
        if (!importer) return [{ kind: 'library', name: `${holder.name}.${name}`, isMethod }];
        const isInOwnPackage =
          importer.grammar.sharesNames && this.outline.isOwnClass(name) && !STANDARD.test(holder.name);
        return [isInOwnPackage ? { kind: 'class', name } : this.settled(below(holder.name, name), importer)];
      }
      case 'module': {
        const inner = this.settled(below(holder.name, name), holder.importer);
        return inner.kind === 'module' ? [inner] : this.exported(holder.tree, name);
      }
      case 'class':
        return this.ownMember(holder.name, name);
      case 'object':
        return holder.isOwn
          ? this.ownMember(holder.className, name)
          : [{ kind: 'library', name: `${holder.className}.${name}`, isMethod: true }];
      default: {
        const held = this.allBound(this.outline.fieldsNamed(name)).filter(({ kind }) => kind !== 'unknown');
        return [{ kind: 'unknown', member: name }, ...held];
      }
    }
  }

  /** What C++'s `namespace mine { … }` defines. */
  private inNamespace(namespace: string, name: string): Meaning[] {
    const isIt = (outer: Node) =>
      outer.type === 'namespace_definition' && outer.childForFieldName('name')?.text === namespace;
    if (this.outline.classesNamed(name).some(({ it }) => enclosing(it, isIt))) return [{ kind: 'class', name }];
    return this.outline
      .functionsNamed(name)
      .filter(({ it, owner }) => owner === namespace || enclosing(it, isIt))
      .map(asFunction);
  }

  private exported(tree: NamedTree, name: string): Meaning[] {
    return this.remembered(`${tree.name}\0${name}`, () => {
      const bindings = outermostBindings(tree, name);
      if (bindings.length > 0) return this.allBound(bindings);
      const isHere = ({ it }: Match) => it.tree === tree.root.tree;
      const defined = this.outline.functionsNamed(name).filter(isHere);
      if (defined.length > 0) return defined.map(asFunction);
      const fields = this.outline.fieldsNamed(name).filter(isHere);
      const passedOn = this.fromOutside(name, tree).filter((each) => each.kind !== 'library' || each.name !== name);
      return [...passedOn, ...this.allBound(fields), ...UNKNOWN];
    });
  }

  private ownMember(className: string, name: string): Meaning[] {
    const lineage = this.outline.lineage(className);
    const methods = this.outline.methodsOf(lineage, name);
    if (methods.length > 0) return methods.map(asFunction);
    if (this.outline.isOwnClass(name)) return [{ kind: 'class', name }];
    const fields = this.outline.fieldsOf(lineage, name);
    if (fields.length > 0) return this.allBound(fields);
    const bases = lineage.slice(1).filter((each) => !this.outline.isOwnClass(each));
    const inherited = bases.map((base): Meaning => ({ kind: 'library', name: `${base}.${name}`, isMethod: true }));
    return inherited.length > 0 ? inherited : this.member({ kind: 'unknown' }, name);
  }

  private allBound(bindings: readonly Binding[]): Meaning[] {
    const known = this.ofBindings.get(bindings);
    if (known) return known;
    this.ofBindings.set(bindings, UNKNOWN);
    const all = bindings.flatMap((each) => this.remembered(`= ${this.outline.keyOf(each.it)}`, () => this.bound(each)));
    this.ofBindings.set(bindings, fewest(all));
    return fewest(all);
  }

  /** What leads back to itself, as in `node = node.next`, adds nothing. */
  private remembered(key: string, workOut: () => Meaning[]): Meaning[] {
    const known = this.known.get(key);
    if (known || this.depth >= MAX_DEPTH) return known ?? UNKNOWN;
    this.known.set(key, UNKNOWN);
    this.depth++;
    const meanings = fewest(workOut());
    this.depth--;
    this.known.set(key, meanings);
    return meanings;
  }
}

const importsOf = once((tree: NamedTree) => {
  const imports = importsIn(tree);
  const opened = (tree.grammar.opened ?? []).map((name) => name.split('.'));
  return {
    aliases: new Map(imports.flatMap(({ aliases = [] }) => aliases)),
    opens: [...opened, ...imports.flatMap(({ opens }) => (opens ? [opens] : []))],
  };
});

function asFunction(definition: Definition): Meaning {
  return { kind: 'function', definition };
}

function objectOf(type: Meaning): Meaning[] {
  const isClass = type.kind === 'class' || type.kind === 'library';
  if (isClass) return [{ kind: 'object', className: type.name, isOwn: type.kind === 'class' }];
  // A name that is given to a type is declared as an object of it is.
  return type.kind === 'object' ? [type] : UNKNOWN;
}

/** Python's `from . import a` has a dot already. */
function below(name: string, member: string): string {
  return name.endsWith('.') ? name + member : `${name}.${member}`;
}

function fewest(meanings: Meaning[]): Meaning[] {
  if (meanings.length < 2) return meanings;
  const keyOf = (each: Meaning) => {
    if (each.kind === 'function') return each.definition;
    return [
      each.kind,
      'name' in each && each.name,
      'className' in each && each.className,
      'member' in each && each.member,
    ].join();
  };
  return [...new Map(meanings.map((each) => [keyOf(each), each])).values()].slice(0, MAX_MEANINGS);
}
