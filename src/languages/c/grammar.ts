import type { Node } from 'web-tree-sitter';
import { BREAK, NOT_PROSE, WHILE } from '../braces.ts';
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
    handed:
      '(argument_list (identifier) @it) (init_declarator value: (identifier) @it) (assignment_expression right: (identifier) @it)',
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
  readers: /^(?:call_expression|argument_list)$/,
  sharesNames: true,
  notProse: NOT_PROSE,
} satisfies Grammar;

/** The body of a macro is not parsed, so a keyword there is only flagged. */
export function orInMacro({ query, weigh = () => 'certain' }: Forms, keyword: string): Forms {
  return {
    query: `${query} ((preproc_arg) @it (#match? @it "^[^\\"/]*\\\\b${keyword}\\\\b"))`,
    weigh: (node, tree) => (node.type === 'preproc_arg' ? 'arguable' : weigh(node, tree)),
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
