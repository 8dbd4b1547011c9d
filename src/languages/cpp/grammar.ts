import type { Node } from 'web-tree-sitter';
import { cGrammar, handedAs, orInMacro } from '../c/grammar.ts';
import type { Grammar, Import } from '../grammar.ts';
import { dotted, lastPartOf } from '../names.ts';

const { queries, constructs } = cGrammar;
const inStd = (names: string) => names.split(' ').map((name) => `std.${name}`);
const C_HEADER = /^c?(assert|ctype|errno|float|limits|locale|math|signal|std\w+|string|time)(?:\.h)?$/;

export const cppGrammar: Grammar = {
  ...cGrammar,
  file: 'tree-sitter-cpp.wasm',
  queries: {
    ...queries,
    statement: `${queries.statement} (declaration_list (_) @it) (field_declaration_list (_) @it)`,
    import: `${queries.import} (using_declaration) @it`,
    function: `${queries.function} (template_declaration (function_definition) @it) @whole
      (init_declarator declarator: (identifier) @name value: (lambda_expression) @it)`,
    prototype: `${queries.prototype} (field_declaration declarator: (_) @name) @it
      (declaration declarator: (reference_declarator (function_declarator)) @name) @it
      (template_declaration (declaration declarator: (function_declarator) @name) @it) @whole`,
    undocumented: '(lambda_expression) @it (function_definition [(default_method_clause) (delete_method_clause)]) @it',
    class: '[(class_specifier name: (_) @name body: (_)) (struct_specifier name: (_) @name body: (_))] @it',
    handed: handedAs('[(identifier) (qualified_identifier) (template_function)]'),
    binding: `${queries.binding} (for_range_loop type: (_) @type declarator: (_) @it)
      (optional_parameter_declaration type: (_) @type declarator: (_) @it) (structured_binding_declarator (identifier) @it)
      (alias_declaration name: (_) @it type: (_) @type) (namespace_alias_definition name: (_) @it (_) @value)`,
    constant: `${queries.constant}
      ((declaration (type_qualifier) @_mark declarator: (_) @it) (#eq? @_mark "constexpr"))
      (declaration_list (declaration (type_qualifier) declarator: (_) @it))
      (field_declaration (type_qualifier) declarator: (_) @it default_value: (_))
      (field_declaration (storage_class_specifier) (type_qualifier) declarator: (_) @it)`,
    label: `${queries.label} (alias_declaration name: (_) @it) (namespace_alias_definition name: (_) @it)`,
    scope: `${queries.scope} [(lambda_expression) (for_range_loop) (catch_clause)] @it`,
    making: '(new_expression type: (_) @type) @it (call_expression function: (_) @type) @it',
    base: '(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @it)',
    override: '(function_definition declarator: (function_declarator (virtual_specifier))) @it',
    type: `(template_type) @it (qualified_identifier name: [(template_type) (type_identifier)]) @it
      (declaration type: (type_identifier) @it)`,
    variable: `${queries.variable} (for_range_loop declarator: (_) @it) (field_declaration declarator: (_) @it)
      (optional_parameter_declaration declarator: (_) @it)`,
    assignment: `${queries.assignment} (field_declaration declarator: (_) @name default_value: (_) @value) @it`,
  },
  constructs: {
    ...constructs,
    list: {
      query: '(declaration [(array_declarator) (init_declarator (array_declarator))] @it)',
      weigh: () => 'arguable',
      makers: inStd('vector list forward_list deque array'),
    },
    dict: { makers: inStd('map multimap unordered_map unordered_multimap') },
    set: { makers: inStd('set multiset unordered_set unordered_multiset') },
    tuple: { makers: inStd('tuple pair make_tuple make_pair') },
    class: {
      query: '[(class_specifier body: (_)) (struct_specifier body: (_))] @it',
      weigh: ({ type }) => (type === 'class_specifier' ? 'certain' : 'arguable'),
    },
    lambda: { query: '(lambda_expression) @it' },
    for: orInMacro({ query: '[(for_statement) (for_range_loop)] @it' }, 'for'),
    try: { query: '(try_statement) @it' },
  },
  readImport,
  imposedNames: /^(?:(?:push|pop|emplace)_(?:back|front)|hash_value)$/,
  // `using namespace std` may stand in a header that the file includes.
  opened: ['std'],
  hasOverloads: true,
};

function readImport(node: Node): Import {
  if (node.type === 'using_declaration') {
    const name = dotted(node.lastNamedChild?.text ?? '');
    return node.child(1)?.type === 'namespace'
      ? { modules: [], opens: name.split('.') }
      : { modules: [], aliases: [[lastPartOf(name), name.split('.')]] };
  }
  const [header = ''] = cGrammar.readImport(node).modules;
  // <cmath> is <math.h>, while <string> is not <string.h>.
  const stem = /^c|\.h$/.test(header) ? C_HEADER.exec(header)?.[1] : undefined;
  return { modules: stem ? [header, `c${stem}`, `${stem}.h`] : [header], isEverything: header === 'bits/stdc++.h' };
}
