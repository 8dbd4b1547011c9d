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
  /** The types of the nodes inside which a name is only read. Anywhere else it may be given a value. */
  readers?: RegExp;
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
  /** A name that is passed or assigned, and may be a function's. */
  | 'handed'
  | 'type'
  /** Code that the grammar leaves as text. */
  | 'macro'
  /** A name that the student chose. */
  | 'variable'
  /** With `@name`, and `@value` if it has one. */
  | 'assignment'
  | 'number';

/** The ways to write one construct. */
export interface Forms {
  query?: string;
  /** Whether a node that the query finds counts. An arguable one is a form that a teacher may well allow. */
  weigh?(node: Node, tree: SourceTree): 'certain' | 'arguable' | undefined;
  /** The full names of the functions and types that make one. */
  makers?: string[];
  /** Where the language has a word of its own for it. */
  noun?: string;
}

export interface Import {
  /** All that it may bring in. The first that is forbidden is named. */
  modules: string[];
  /** A name in this file and the full name that it stands for. */
  aliases?: [string, string][];
  /** Namespaces all of whose names it brings in. */
  opens?: string[];
  /** It brings in the whole standard library. */
  isEverything?: boolean;
}
