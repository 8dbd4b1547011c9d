import type { Node } from 'web-tree-sitter';
import { BREAK, NOT_PROSE, WHILE } from '../braces.ts';
import type { Grammar, Import } from '../grammar.ts';
import { dotted, lastPartOf } from '../names.ts';
import type { SourceTree } from '../tree.ts';

const inUtil = (names: string) => names.split(' ').map((name) => `java.util.${name}`);

const OVERRIDE = '((method_declaration (modifiers (marker_annotation) @_mark)) @it (#eq? @_mark "@Override"))';
const DECLARED = 'type: (_) @type declarator: (variable_declarator name: (_) @it value: (_)? @value)';

export const javaGrammar: Grammar = {
  file: 'tree-sitter-java.wasm',
  queries: {
    remark: '[(line_comment) (block_comment)] @it',
    statement: `(program (_) @it) (block (_) @it) (class_body (_) @it) (constructor_body (_) @it)
      (switch_block_statement_group (statement) @it)`,
    block: '(program (_ body: (_ [(method_declaration) (constructor_declaration) (class_declaration)] @it)))',
    // The comment on the class is where Java has its header.
    preamble: '[(package_declaration) (import_declaration)] @it',
    // A class can be used by its full name, with no import.
    import: `(import_declaration) @it ([(scoped_type_identifier) (field_access)] @it (#match? @it "^javax?[.]"))`,
    function: `(method_declaration name: (_) @name) @it (constructor_declaration name: (_) @name) @it`,
    undocumented: OVERRIDE,
    override: OVERRIDE,
    class: `[(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
      (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @it`,
    call: `(method_invocation name: (_) @it arguments: (_) @arguments)
      (method_invocation object: (_) @object name: (_) @it)
      (method_reference) @it`,
    type: '[(type_identifier) (scoped_type_identifier)] @it',
    binding: `(local_variable_declaration ${DECLARED}) (formal_parameter type: (_) @type name: (_) @it)
      (enhanced_for_statement type: (_) @type name: (_) @it) (resource type: (_) @type name: (_) @it)
      (spread_parameter (variable_declarator name: (_) @it)) (catch_formal_parameter name: (_) @it)
      (instanceof_expression right: (_) @type name: (_) @it)
      (lambda_expression parameters: [(identifier) @it (inferred_parameters (identifier) @it)])`,
    field: `(field_declaration ${DECLARED})
      (record_declaration parameters: (_ (formal_parameter type: (_) @type name: (_) @it)))`,
    constant: `(field_declaration (modifiers "static" "final") declarator: (_ name: (_) @it))
      (field_declaration (modifiers "final" "static") declarator: (_ name: (_) @it))
      ((_ (modifiers "final") declarator: (_ name: (_) @it value: (_) @_value)) (#match? @_value "^(-?[.0-9]|[\\"']|true$|false$)"))`,
    scope: `[(block) (method_declaration) (constructor_declaration) (lambda_expression) (for_statement)
      (enhanced_for_statement) (record_declaration)] @it`,
    member: '(field_access object: (_) @object field: (_) @name) @it',
    wrapper: '(parenthesized_expression (_) @value) @it',
    making: '(object_creation_expression type: (_) @type) @it (cast_expression type: (_) @type) @it',
    base: `(superclass (_) @it) (super_interfaces (type_list (_) @it)) (extends_interfaces (type_list (_) @it))`,
    variable: `(variable_declarator name: (_) @it) (formal_parameter name: (_) @it)
      (enhanced_for_statement name: (_) @it) (method_declaration name: (_) @it)`,
    assignment: `(variable_declarator name: (_) @name value: (_) @value) @it
      (assignment_expression left: (_) @name operator: "=" right: (_) @value) @it
      (enum_constant name: (_) @name) @it`,
    number: '[(decimal_integer_literal) (hex_integer_literal) (decimal_floating_point_literal)] @it',
  },
  constructs: {
    list: {
      query: '[(array_creation_expression) (array_initializer)] @it',
      weigh: () => 'arguable',
      makers: inUtil('List ArrayList LinkedList Vector Stack ArrayDeque List.of List.copyOf Arrays.asList'),
    },
    dict: { makers: inUtil('Map HashMap TreeMap LinkedHashMap Hashtable EnumMap Map.of Map.ofEntries') },
    set: { makers: inUtil('Set HashSet TreeSet LinkedHashSet EnumSet Set.of Set.copyOf') },
    class: {
      // Every program has a class, so one counts only if it describes objects.
      query: `(record_declaration) @it (class_declaration superclass: (_)) @it
        ((class_declaration body: (class_body [(constructor_declaration) (field_declaration) (method_declaration)] @_member)) @it
          (#not-match? @_member "^(@\\\\w+([(][^)]*[)])?|[^=({@])*\\\\b(static|void main)\\\\b"))`,
    },
    lambda: { query: '(lambda_expression) @it' },
    global: {
      query: '((field_declaration (modifiers "static") @_modifiers) @it (#not-match? @_modifiers "final"))',
    },
    for: { query: '[(for_statement) (enhanced_for_statement)] @it' },
    while: WHILE,
    break: BREAK,
    try: { query: '[(try_statement) (try_with_resources_statement)] @it' },
    recursion: {},
  },
  readImport,
  classIn: (type) => (type === 'var' ? '' : type),
  literals: { string_literal: 'String' },
  builtinClasses: /^String$/,
  commonMethods:
    /^(?:length|charAt|contains|isEmpty|equals|compareTo|toString|hashCode|indexOf|lastIndexOf|substring|replace|replaceAll|matches)$/,
  imposedNames: /^(?:toString|hashCode|compareTo|serialVersionUID|readObject|writeObject|readResolve)$/,
  opened: ['java.lang'],
  hasOverloads: true,
  sharesNames: true,
  notProse: NOT_PROSE,
};

function readImport(node: Node, tree: SourceTree): Import {
  if (node.type !== 'import_declaration') {
    return { modules: [dotted(node.text)], path: dotted(node.text).split('.') };
  }
  const name = dotted(node.namedChildren.find(({ type }) => type.endsWith('identifier'))?.text ?? '');
  if (!node.namedChildren.some(({ type }) => type === 'asterisk')) {
    return { modules: [name], aliases: [[lastPartOf(name), name.split('.')]] };
  }
  // `java.util.*` brings in those of its classes that the file names.
  const named = [...tree.find('type'), ...tree.matches('call').flatMap(({ object }) => object ?? [])];
  const own = tree.matches('class').map((each) => each.name?.text);
  const classes = new Set(
    named.map(({ text }) => text).filter((text) => /^[A-Z]\w*$/.test(text) && !own.includes(text)),
  );
  return { modules: [name, ...[...classes].map((each) => `${name}.${each}`)], opens: name.split('.') };
}
