import type { Node } from 'web-tree-sitter';
import { BREAK, NOT_PROSE, WHILE } from '../braces.ts';
import type { Grammar, Import } from '../grammar.ts';
import { enclosing, type SourceTree } from '../tree.ts';

const FUNCTION_VALUE = '[(arrow_function) (function_expression) (generator_function)]';
const DECLARATION = '[(function_declaration) (generator_function_declaration) (class_declaration)]';
const NAME = '[(identifier) (member_expression) (subscript_expression)]';
const TAKEN_APART = `(object_pattern [(shorthand_property_identifier_pattern) @it @member
  (object_assignment_pattern left: (_) @it @member) (pair_pattern key: (_) @member value: (identifier) @it)])`;
const FIXED_VALUE = '(lexical_declaration "const" (variable_declarator name: (_) @it value: [(number) (string)]))';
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
    call: '(call_expression function: (_) @it arguments: (_) @arguments) (new_expression constructor: (_) @it)',
    handed: `(arguments ${NAME} @it) (variable_declarator value: ${NAME} @it) (pair value: ${NAME} @it)
      (field_definition value: ${NAME} @it) (assignment_expression right: ${NAME} @it)
      (assignment_pattern right: ${NAME} @it) (return_statement ${NAME} @it) (arrow_function body: ${NAME} @it)
      (array ${NAME} @it) (ternary_expression ${NAME} @it) (binary_expression ["||" "??" "&&"] right: ${NAME} @it)
      (binary_expression left: ${NAME} @it ["||" "??"]) (class_heritage ${NAME} @it) (shorthand_property_identifier) @it`,
    binding: `(variable_declarator name: (identifier) @it) (variable_declarator name: (identifier) @it value: (_) @value)
      (assignment_expression left: (identifier) @it right: (_) @value) (for_in_statement left: (identifier) @it)
      (formal_parameters (identifier) @it) (arrow_function parameter: (_) @it) (catch_clause parameter: (identifier) @it)
      (assignment_pattern left: (identifier) @it right: (_) @value) (array_pattern (identifier) @it)
      (rest_pattern (identifier) @it) (pair_pattern value: (identifier) @it) (shorthand_property_identifier_pattern) @it
      (variable_declarator name: ${TAKEN_APART} value: (_) @value) (assignment_expression left: ${TAKEN_APART} right: (_) @value)`,
    field: `(assignment_expression left: (member_expression property: (_) @it) right: (_) @value)
      (field_definition property: (_) @it) (field_definition property: (_) @it value: (_) @value)
      (pair key: (property_identifier) @it value: (_) @value) (shorthand_property_identifier) @it @value`,
    constant: `(program [${FIXED_VALUE} (export_statement ${FIXED_VALUE})])`,
    label: `(pair key: (_) @it) [(shorthand_property_identifier) (shorthand_property_identifier_pattern)] @it
      (object (method_definition name: (_) @it))
      ((assignment_expression left: (member_expression object: (_) @_object property: (_) @it))
        (#not-match? @_object "^(this|(module[.])?exports|.*[.]prototype)$"))`,
    scope: `${FUNCTION_VALUE} @it [(function_declaration) (generator_function_declaration) (method_definition)] @it`,
    member: `(member_expression object: (_) @object property: (_) @name) @it
      (subscript_expression object: (_) @object index: (string (string_fragment) @name)) @it`,
    wrapper: `(parenthesized_expression (_) @value) @it (await_expression (_) @value) @it
      (sequence_expression (_) @value .) @it (assignment_expression right: (_) @value) @it
      ((member_expression object: (_) @value property: (_) @_how) @it (#any-of? @_how "call" "apply" "bind"))
      ((call_expression function: (member_expression object: (_) @value property: (_) @_how)) @it (#eq? @_how "bind"))`,
    making: '(new_expression constructor: (_) @type) @it',
    base: '(class_heritage (_) @it)',
    variable: `(variable_declarator name: (identifier) @it) (array_pattern (identifier) @it) (for_in_statement left: (identifier) @it)
      (function_declaration name: (_) @it)
      (function_declaration (formal_parameters [(identifier) @it (assignment_pattern left: (identifier) @it)]))
      (method_definition (formal_parameters [(identifier) @it (assignment_pattern left: (identifier) @it)]))`,
    assignment: `(variable_declarator name: (_) @name) @it (variable_declarator value: (_) @value) @it
      (assignment_expression left: (_) @name right: (_) @value) @it`,
    number: '(number) @it',
  },
  constructs: {
    list: { query: '(array) @it', makers: ['Array', 'Array.from', 'Array.of'], sources: ['split'] },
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
  locate: (module) => ({
    paths: module.startsWith('.') ? ['', '.js', '.mjs', '.cjs', '/index.js'].map((ending) => module + ending) : [],
  }),
  literals: { array: 'Array', string: 'String', template_string: 'String', regex: 'RegExp' },
  builtinClasses: /^(?:Array|String|Number|Object)$/,
  commonMethods: /^(?:at|concat|includes|indexOf|lastIndexOf|slice|keys|values|entries|forEach|toString)$/,
  imposedNames: /^(?:toString|toLocaleString|valueOf|toJSON)$/,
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
  const clause = node.firstNamedChild?.type === 'import_clause' ? node.firstNamedChild : undefined;
  const aliases = (clause?.descendantsOfType('identifier') ?? []).flatMap((name): [string, string[]][] => {
    if (name.parent?.type !== 'import_specifier') return [[name.text, [module]]];
    return name.nextNamedSibling ? [] : [[name.text, [module, name.parent.firstNamedChild?.text ?? '']]];
  });
  const opens = node.type === 'export_statement' ? { opens: [module] } : {};
  return { modules: [module, `node:${module}`], aliases, path: [module], ...opens };
}
