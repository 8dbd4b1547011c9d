import type { Node } from 'web-tree-sitter';
import { BREAK, NOT_PROSE, WHILE } from '../braces.ts';
import type { Grammar, Import } from '../grammar.ts';
import { enclosing, type SourceTree } from '../tree.ts';

const FUNCTION_VALUE = '[(arrow_function) (function_expression) (generator_function)]';
const DECLARATION = '[(function_declaration) (generator_function_declaration) (class_declaration)]';
const IS_FUNCTION = /function|^method_definition$/;

export const javascriptGrammar: Grammar = {
  file: 'tree-sitter-javascript.wasm',
  queries: {
    remark: '(comment) @it',
    statement: `(program (_) @it) (statement_block (_) @it) (class_body (_) @it)
      (switch_case body: (_) @it) (switch_default body: (_) @it)`,
    block: '(program (_) @it)',
    preamble: '(hash_bang_line) @it (program (expression_statement (string)) @it)',
    import: `(import_statement) @it (export_statement source: (_)) @it
      ((call_expression function: (_) @_callee arguments: (arguments . [(string) (template_string)])) @it
        (#any-of? @_callee "require" "import"))`,
    definition: `${DECLARATION} @it (export_statement declaration: ${DECLARATION}) @it
      (lexical_declaration (variable_declarator value: ${FUNCTION_VALUE})) @it`,
    anywhere: `[(hash_bang_line) (export_statement) (empty_statement) (lexical_declaration "const")] @it
      (expression_statement (string)) @it ((expression_statement) @it (#match? @it "^(module[.])?exports\\\\b"))`,
    function: `[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)
        (function_expression name: (_) @name) (method_definition name: (_) @name)] @it
      (_ (variable_declarator name: (identifier) @name value: ${FUNCTION_VALUE} @it)) @whole
      (assignment_expression left: (_) @name right: ${FUNCTION_VALUE} @it) @whole
      (field_definition property: (_) @name value: ${FUNCTION_VALUE} @it) @whole
      (pair key: (_) @name value: ${FUNCTION_VALUE} @it) @whole`,
    // A function that is given as an option, or is a step inside another, is documented with what holds it.
    undocumented: `(pair value: ${FUNCTION_VALUE} @it) (arguments (function_expression) @it)
      (statement_block (_ (variable_declarator value: (arrow_function) @it)))`,
    class: '(class_declaration name: (_) @name) @it [(class) (object)] @it',
    call: `(call_expression function: (_) @it arguments: (_) @arguments) (new_expression constructor: (_) @it)
      (arguments (member_expression object: (identifier) @_object) @it (#match? @_object "^([A-Z]|console$)"))`,
    handed:
      '(arguments (identifier) @it) (variable_declarator value: (identifier) @it) (assignment_expression right: (identifier) @it)',
    variable: `(variable_declarator name: (identifier) @it) (array_pattern (identifier) @it) (for_in_statement left: (identifier) @it)
      (function_declaration name: (_) @it)
      (function_declaration (formal_parameters [(identifier) @it (assignment_pattern left: (identifier) @it)]))
      (method_definition (formal_parameters [(identifier) @it (assignment_pattern left: (identifier) @it)]))`,
    assignment: `(variable_declarator name: (_) @name) @it (variable_declarator value: (_) @value) @it
      (assignment_expression left: (_) @name right: (_) @value) @it`,
    number: '(number) @it',
  },
  constructs: {
    list: { query: '(array) @it', makers: ['Array', 'Array.from', 'Array.of'] },
    dict: {
      query: '(object) @it',
      // Options and exports are written as objects too.
      weigh: ({ parent }) =>
        parent?.type === 'arguments' || parent?.text.startsWith('module.exports') ? undefined : 'arguable',
      makers: ['Map', 'WeakMap', 'Object.fromEntries'],
    },
    set: { makers: ['Set', 'WeakSet'] },
    class: { query: '[(class_declaration) (class)] @it' },
    lambda: {
      query: '[(arrow_function) (function_expression !name)] @it',
    },
    global: {
      query: `(program [(variable_declaration (variable_declarator) @it) (lexical_declaration "let" (variable_declarator) @it)])
        (assignment_expression left: (member_expression object: (identifier) @it) (#any-of? @it "globalThis" "global"))`,
      weigh: (node, tree) => (node.type === 'identifier' || isSetByFunction(node, tree) ? 'certain' : 'arguable'),
    },
    for: { query: '[(for_statement) (for_in_statement)] @it' },
    while: WHILE,
    break: BREAK,
    try: { query: '(try_statement) @it' },
    recursion: {},
  },
  readImport,
  readers: /^(?:call_expression|new_expression|arguments|member_expression|import_specifier)$/,
  builtins: /^(?:globalThis|global|window)\./,
  notProse: NOT_PROSE,
};

/** A script keeps its own variables at the top level. One is global, as Python means it, once a function sets it. */
function isSetByFunction(declarator: Node, tree: SourceTree): boolean {
  const name = declarator.firstNamedChild?.text;
  if (tree.find('variable').filter(({ text }) => text === name).length > 1) {
    return false;
  }
  return tree.root
    .descendantsOfType(['assignment_expression', 'augmented_assignment_expression', 'update_expression'])
    .some((node) => node.firstNamedChild?.text === name && enclosing(node, ({ type }) => IS_FUNCTION.test(type)));
}

function readImport(node: Node): Import {
  const source = node.childForFieldName('source') ?? node.childForFieldName('arguments')?.firstNamedChild;
  const module = source?.text.slice(1, -1).replace(/^node:/, '') ?? '';
  const holder = node.parent?.type === 'await_expression' ? node.parent.parent : node.parent;
  const bound = holder?.type === 'variable_declarator' ? holder.firstNamedChild : node.firstNamedChild;
  const isBinding = bound && (holder?.type === 'variable_declarator' || bound.type === 'import_clause');
  const names = isBinding ? bound.descendantsOfType(['identifier', 'shorthand_property_identifier_pattern']) : [];
  const aliases = names.map((name): [string, string] => {
    const isRenamed = /^(?:import_specifier|pair_pattern)$/.test(name.parent?.type ?? '');
    const member = isRenamed ? name.parent?.firstNamedChild?.text : name.type !== 'identifier' && name.text;
    return [name.text, member ? `${module}.${member}` : module];
  });
  return { modules: [module, `node:${module}`], aliases };
}
