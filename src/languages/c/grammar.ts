import type { Node } from 'web-tree-sitter';
import { BREAK, codeOfMacro, NOT_PROSE, WHILE } from '../braces.ts';
import type { Forms, Grammar } from '../grammar.ts';
import { enclosing } from '../tree.ts';

export const cGrammar = {
  file: 'tree-sitter-c.wasm',
  queries: {
    remark: '(comment) @it',
    statement: `(translation_unit (_) @it) (compound_statement (_) @it) (case_statement ":" (_) @it)
      (preproc_ifdef [(declaration) (function_definition) (type_definition)] @it)`,
    block: '(function_definition) @it',
    preamble: '((preproc_call) @it (#match? @it "pragma +once"))',
    import: '(preproc_include) @it',
    definition: '(function_definition) @it',
    anywhere: '(translation_unit (_) @it)',
    function: '(function_definition declarator: (_) @name) @it',
    prototype: `(declaration declarator: [(function_declarator) (pointer_declarator (function_declarator))] @name) @it`,
    call: '(call_expression function: (_) @it arguments: (_) @arguments)',
    handed: handedAs('(identifier)'),
    binding: `(declaration type: (_) @type declarator: (_) @it) (parameter_declaration type: (_) @type declarator: (_) @it)
      (declaration declarator: (init_declarator value: (_) @value) @it) (type_definition type: (_) @type declarator: (_) @it)
      (enumerator name: (_) @it) (preproc_def name: (_) @it) (preproc_function_def name: (_) @it)`,
    field: '(field_declaration type: (_) @type declarator: (_) @it)',
    constant: `((declaration (type_qualifier) @_mark declarator: (init_declarator value: (_) @_value) @it)
        (#match? @_mark "^const") (#match? @_value "^(-?[.0-9]|[{\\"']|true$|false$)"))
      (translation_unit (declaration (type_qualifier) @_mark declarator: (_) @it) (#match? @_mark "^const"))`,
    label: `(type_definition declarator: (_) @it) (enumerator name: (_) @it) (preproc_def name: (_) @it)
      (preproc_function_def name: (_) @it) ((declaration (storage_class_specifier) @_mark declarator: (_) @it) (#eq? @_mark "extern"))`,
    scope: '[(function_definition) (compound_statement) (for_statement)] @it',
    member: '(field_expression argument: (_) @object field: (_) @name) @it',
    wrapper: `(parenthesized_expression (_) @value) @it (pointer_expression argument: (_) @value) @it
      (cast_expression value: (_) @value) @it`,
    macro: '(preproc_arg) @it',
    variable: `(declaration declarator: (_) @it) (function_definition declarator: (_) @it)
      (parameter_declaration declarator: (_) @it)`,
    assignment: `(init_declarator declarator: (_) @name value: (_) @value) @it
      (assignment_expression left: (_) @name operator: "=" right: (_) @value) @it
      (enumerator name: (_) @name value: (_) @value) @it`,
    number: '(number_literal) @it',
  },
  constructs: {
    global: { query: '(declaration) @it', weigh: (node) => (isGlobalVariable(node) ? 'certain' : undefined) },
    for: orInMacro({ query: '(for_statement) @it' }, 'for'),
    while: orInMacro(WHILE, 'while'),
    break: orInMacro(BREAK, 'break'),
    goto: orInMacro({ query: '(goto_statement) @it' }, 'goto'),
    recursion: {},
  },
  readImport: (node) => ({ modules: [node.childForFieldName('path')?.text.slice(1, -1) ?? ''] }),
  nameIn,
  // A header may be in any folder that the compiler is told of.
  locate: (header) => ({ paths: [header], isSearched: true }),
  classIn: (type) => type.replace(/^(?:struct|class)\s+|\s*\{.*|^auto$/gs, '').replace(/^[\w:]*_ptr\s*<(.*)>$/, '$1'),
  builtins: /^__builtin_|(?<=^std\.)ranges\./,
  sharesNames: true,
  notProse: NOT_PROSE,
} satisfies Grammar;

/** Where names of these kinds are values. */
export function handedAs(name: string): string {
  return `(argument_list ${name} @it) (init_declarator value: ${name} @it) (cast_expression value: ${name} @it)
    (initializer_pair value: ${name} @it) (assignment_expression right: ${name} @it)
    (return_statement ${name} @it) (initializer_list ${name} @it) (conditional_expression ${name} @it)
    (pointer_expression "&" ${name} @it)`;
}

/** The body of a macro is not parsed, so its keywords are found in its text. */
export function orInMacro({ query, weigh = () => 'certain' }: Forms, keyword: string): Forms {
  const weighMacro = (node: Node) => {
    // `do { … } while (0)` makes one statement of several, and is no loop.
    const code = codeOfMacro(node).replace(/\bwhile\s*\(\s*(?:0|false)\s*\)/g, '');
    if (!code.split(/\W+/).includes(keyword)) return undefined;
    // What it leaves depends on where the macro is used.
    return keyword === 'break' ? 'unsure' : 'certain';
  };
  return {
    query: `${query} (preproc_arg) @it`,
    weigh: (node, tree) => (node.type === 'preproc_arg' ? weighMacro(node) : weigh(node, tree)),
  };
}

function nameIn(node: Node): Node {
  return declaratorsOf(node).at(-1) ?? node;
}

/** From the outermost down to the name. */
function declaratorsOf(outermost: Node): Node[] {
  const chain = [outermost];
  for (const node of chain) {
    const inner = node.type.endsWith('declarator') && (node.childForFieldName('declarator') ?? node.firstNamedChild);
    if (inner) {
      chain.push(inner);
    }
  }
  return chain;
}

/** Not a constant, nor the declaration of a function or of what another file defines. */
function isGlobalVariable(declaration: Node): boolean {
  const isLocal = enclosing(declaration, ({ type }) =>
    /^(?:function_definition|compound_statement|field_declaration_list)$/.test(type),
  );
  if (isLocal || declaration.namedChildren.some(({ text }) => /^(?:const|constexpr|extern)$/.test(text))) {
    return false;
  }
  return declaration.childrenForFieldName('declarator').some((declarator) => {
    const wrapper = declaratorsOf(declarator).at(-2);
    return wrapper?.type !== 'function_declarator' && !wrapper?.namedChildren.some(({ text }) => text === 'const');
  });
}
