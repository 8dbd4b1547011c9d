// All that the rules know of a language. Its nodes are found by tree-sitter queries, in which `@it` marks the node meant.
import type { Node } from 'web-tree-sitter';
import type { Construct } from './constructs.ts';
import type { SourceTree } from './tree.ts';

export interface Grammar {
  /** The build puts it in dist/. */
  file: string;
  queries: Partial<Record<Role, string>>;
  /** Those that the language has. Recursion is found in the same way in all. */
  constructs: Partial<Record<Construct, Forms>>;
  /** What one node with the role `import` brings in. */
  readImport(node: Node, tree: SourceTree): Import;
  /** The name in a declaration that wraps it, as C's `*names[3]` does. */
  nameIn?(node: Node): Node;
  /** The paths that a module's file may have, below a folder where it is looked for. `isSearched`: any folder may be one. */
  locate?(module: string, importer: SourceTree): { paths: string[]; isSearched?: boolean };
  /** The class whose methods a variable of this declared type has. Empty if the type does not say. */
  classIn?(type: string): string;
  /** The type of a node → the class of the object that it makes. */
  literals?: Record<string, string>;
  /** Classes whose objects are made without naming them. */
  builtinClasses?: RegExp;
  /** Methods that several of those, or other common classes, have. */
  commonMethods?: RegExp;
  /** The functions that need no import, where all are known. */
  predefined?: ReadonlySet<string>;
  /** A name means what it did before, until a statement that gives it a value has run. */
  bindsInOrder?: boolean;
  /** Names that the language or its library looks for. */
  imposedNames?: RegExp;
  /** What may stand before a built-in name, and changes nothing. */
  builtins?: RegExp;
  /** Namespaces whose names need no import. */
  opened?: string[];
  /** A method calls another by its bare name, and several may have one name. */
  hasOverloads?: boolean;
  /** What one file defines, another can use with no import of that name. */
  sharesNames?: boolean;
  /** Lines of comments that say nothing, beyond those that all languages have. */
  notProse?: RegExp;
}

export type Role =
  /** A comment, or a string that serves as one. */
  | 'remark'
  /** Remarks among them are passed over. */
  | 'statement'
  /** A statement or member of the outermost level, which may be long enough to need a comment. */
  | 'block'
  /** A body that should begin on a line of its own. */
  | 'body'
  /** What may stand above the file's header. */
  | 'preamble'
  | 'import'
  /** A statement of the outermost level that defines a function or a class. */
  | 'definition'
  /** One that may stand before or after those. */
  | 'anywhere'
  /** With `@name`. `@whole` is the statement round it, if a comment would stand above that. */
  | 'function'
  /** A function that is declared here and defined elsewhere, with `@name`. */
  | 'prototype'
  /** A function that needs no documentation of its own. */
  | 'undocumented'
  /** A function with its `@doc`, in a language that has it inside. */
  | 'docstring'
  /** With `@name`. */
  | 'class'
  /** What is called, with `@arguments`, and with `@object` if the grammar keeps that apart. */
  | 'call'
  /** A name that is used as a value, and may be a function's. */
  | 'handed'
  /** One of those that is only asked about, as in `isinstance(a, list)`. */
  | 'tested'
  /** A variable or parameter, with its `@value` and declared `@type`. With `@member`, it takes that part of the value. */
  | 'binding'
  /** The same, for what an object holds. */
  | 'field'
  /** One of those that is declared never to change. */
  | 'constant'
  /** One that names a type, a macro or an option, and so has a style of its own. */
  | 'label'
  /** What has variables of its own. */
  | 'scope'
  /** A name that its scope shares with the whole file. */
  | 'shared'
  /** With `@object` and `@name`. */
  | 'member'
  /** An expression that stands for its `@value`. */
  | 'wrapper'
  /** An expression that makes an object, if its `@type` is a class. */
  | 'making'
  /** What a class extends or implements. */
  | 'base'
  /** A method that says that it replaces another. */
  | 'override'
  | 'type'
  /** Code that the grammar leaves as text. */
  | 'macro'
  /** A name that the student chose. */
  | 'variable'
  /** With `@name`, and `@value` if it has one. */
  | 'assignment'
  | 'number';

export const NAME_ROLES: ReadonlySet<string> = new Set<Role>([
  'handed',
  'tested',
  'binding',
  'field',
  'constant',
  'label',
  'scope',
  'shared',
  'member',
  'wrapper',
  'making',
  'base',
  'override',
]);

/** `arguable` is a form that many courses allow. `unsure` is where the source does not show whether it is one at all. */
export type Weight = 'certain' | 'arguable' | 'unsure';

/** The ways to write one construct. */
export interface Forms {
  query?: string;
  /** Whether a node that the query finds counts. */
  weigh?(node: Node, tree: SourceTree): Weight | undefined;
  /** The full names of the functions and types that make one. */
  makers?: string[];
  /** Functions and methods that give one without a word of it, which many courses allow. */
  sources?: string[];
  /** Where the language has a word of its own for it. */
  noun?: string;
}

export interface Import {
  /** All that it may bring in. The first that is forbidden is named. */
  modules: string[];
  /** A name in this file, and the parts of the full name that it stands for. */
  aliases?: [string, string[]][];
  /** The parts of a namespace all of whose names it brings in. */
  opens?: string[];
  /** Where it is an expression, the parts of what it gives. */
  path?: string[];
  /** It brings in the whole standard library. */
  isEverything?: boolean;
}
