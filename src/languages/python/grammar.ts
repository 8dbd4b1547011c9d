import type { Node } from 'web-tree-sitter';
import type { Grammar, Import } from '../grammar.ts';
import { enclosing } from '../tree.ts';

const TARGET = `[(identifier) @it (pattern_list (identifier) @it) (tuple_pattern (identifier) @it) (list_pattern (identifier) @it)]`;
const STRING_STATEMENT = '(expression_statement . [(string) (concatenated_string)])';

export const pythonGrammar: Grammar = {
  file: 'tree-sitter-python.wasm',
  queries: {
    remark: `(comment) @it ${STRING_STATEMENT} @it`,
    statement: '(module (_) @it) (block (_) @it)',
    block: `(module [(function_definition) (class_definition) (decorated_definition) (if_statement) (for_statement)
      (while_statement) (try_statement) (with_statement) (match_statement)] @it)`,
    body: '(block) @it',
    import: `[(import_statement) (import_from_statement) (future_import_statement)] @it
      ((call function: (_) @_callee arguments: (argument_list . (string))) @it
        (#match? @_callee "(^|[.])(__import__|import_module)$"))`,
    definition: '[(function_definition) (class_definition) (decorated_definition)] @it',
    anywhere: '(try_statement (block [(import_statement) (import_from_statement)])) @it',
    function: `(function_definition name: (_) @name) @it
      (decorated_definition (function_definition) @it) @whole
      (assignment left: (identifier) @name right: (lambda) @it)`,
    undocumented: '(lambda) @it',
    docstring: `(function_definition body: (block . ${STRING_STATEMENT} @doc)) @it`,
    class: '(class_definition name: (_) @name) @it',
    call: '(call function: (_) @it arguments: (_) @arguments)',
    // To ask whether something is a list makes no list.
    handed: `(call function: (_) @_callee arguments: (argument_list (identifier) @it)
        (#not-any-of? @_callee "isinstance" "issubclass"))
      (class_definition superclasses: (argument_list (identifier) @it))
      (assignment right: (identifier) @it)
      (keyword_argument value: (identifier) @it)`,
    variable: `(assignment left: ${TARGET}) (for_statement left: ${TARGET})
      (function_definition name: (identifier) @it)
      (parameters [(identifier) @it (_ . (identifier) @it)])`,
    assignment: '(assignment left: (_) @name) @it (assignment right: (_) @value) @it',
    number: '[(integer) (float)] @it',
  },
  constructs: {
    list: {
      // The `*rest` of `first, *rest = text` is a list. Among parameters it is not.
      query: '[(list) (list_comprehension) (list_splat_pattern)] @it',
      weigh: ({ type, parent }) =>
        type !== 'list_splat_pattern' || parent?.type.includes('pattern') ? 'certain' : undefined,
      makers: ['list'],
    },
    dict: {
      query: '[(dictionary) (dictionary_comprehension)] @it',
      makers: ['dict', 'dict.fromkeys', 'collections.defaultdict', 'collections.OrderedDict', 'collections.Counter'],
    },
    set: { query: '[(set) (set_comprehension)] @it', makers: ['set', 'frozenset'] },
    tuple: {
      // The grammar may read names on the right of `=` as it does those on the left.
      query: `[(tuple) (expression_list)] @it (subscript ",") @it (expression_statement ",") @it
        (assignment right: (pattern_list) @it) (augmented_assignment right: (pattern_list) @it)`,
      weigh: weighTuple,
      makers: ['tuple', 'collections.namedtuple'],
    },
    comprehension: {
      query: '[(list_comprehension) (dictionary_comprehension) (set_comprehension) (generator_expression)] @it',
    },
    class: {
      // With three arguments, `type` makes a class.
      query: `(class_definition) @it
        (call function: (identifier) @it arguments: (argument_list . (_) . (_) . (_) .) (#eq? @it "type"))`,
      makers: ['dataclasses.make_dataclass'],
    },
    lambda: { query: '(lambda) @it' },
    global: { query: '(global_statement) @it', makers: ['globals'], noun: '"global"' },
    for: {
      query: '[(for_statement) (for_in_clause)] @it',
      weigh: ({ type }) => (type === 'for_statement' ? 'certain' : 'arguable'),
    },
    while: { query: '(while_statement) @it' },
    break: { query: '(break_statement) @it' },
    try: { query: '(try_statement) @it' },
    recursion: {},
  },
  readImport,
  readers: /^(?:call|argument_list|attribute|type|dotted_name|aliased_import)$/,
  builtins: /^(?:builtins|__builtins__)\./,
};

function weighTuple(node: Node): 'certain' | 'arguable' | undefined {
  const { type, parent } = node;
  if (type === 'tuple') {
    return 'certain';
  }
  const isInAnnotation = type === 'subscript' && enclosing(node, (outer) => outer.type === 'type');
  if (isInAnnotation || (type === 'expression_list' && parent?.type === 'delete_statement')) {
    return undefined;
  }
  // As in `a, b = b, a`, which courses teach before tuples.
  const isUnpackedAtOnce = parent?.type === 'assignment' && parent.firstNamedChild?.type === 'pattern_list';
  return isUnpackedAtOnce ? 'arguable' : 'certain';
}

/** `from a import b` may bring in a.b as well as a. */
function readImport(statement: Node): Import {
  if (statement.type === 'call') {
    return { modules: [statement.childForFieldName('arguments')?.firstNamedChild?.namedChild(1)?.text ?? ''] };
  }
  if (statement.type === 'future_import_statement') {
    return { modules: [] };
  }
  const from = statement.childForFieldName('module_name')?.text;
  if (from !== undefined && statement.lastNamedChild?.type === 'wildcard_import') {
    return { modules: [from], opens: [from] };
  }
  const aliases = statement.childrenForFieldName('name').map((node): [string, string] => {
    const { text } = node.childForFieldName('name') ?? node;
    return [node.childForFieldName('alias')?.text ?? text, from === undefined ? text : `${from}.${text}`];
  });
  const names = aliases.map(([, name]) => name);
  return { modules: from === undefined ? names : [from, ...names], aliases };
}
