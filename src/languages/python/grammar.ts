import type { Node } from 'web-tree-sitter';
import type { Grammar, Import } from '../grammar.ts';
import { enclosing } from '../tree.ts';

const TARGET = `[(identifier) @it (pattern_list (identifier) @it) (tuple_pattern (identifier) @it) (list_pattern (identifier) @it)]`;
const NAME = '[(identifier) (attribute)]';
const GETATTR = `((call function: (identifier) @_callee arguments: (argument_list . (_) @object . (string (string_content) @name))) @it
  (#eq? @_callee "getattr"))`;
const BUILTINS = `__import__ abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile
  complex delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id
  input int isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print property quit
  range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip`;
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
    handed: `(argument_list ${NAME} @it) (assignment right: ${NAME} @it) (return_statement ${NAME} @it)
      (keyword_argument value: ${NAME} @it) (default_parameter value: ${NAME} @it) (pair value: ${NAME} @it)
      (typed_default_parameter value: ${NAME} @it) (named_expression value: ${NAME} @it)
      (lambda body: ${NAME} @it) (decorator ${NAME} @it) (list ${NAME} @it) (set ${NAME} @it)
      (tuple ${NAME} @it) (expression_list ${NAME} @it) (conditional_expression ${NAME} @it)
      (boolean_operator ${NAME} @it) (parenthesized_expression ${NAME} @it) ${GETATTR}`,
    tested: `(call function: (identifier) @_callee arguments: (argument_list [(_) @it (tuple (_) @it)])
        (#any-of? @_callee "isinstance" "issubclass"))
      (comparison_operator [(tuple (_) @it) (list (_) @it) (set (_) @it)])`,
    binding: `(assignment left: (identifier) @it) (assignment left: (identifier) @it right: (_) @value)
      (assignment left: (identifier) @it type: (type (identifier) @type))
      (for_statement left: (identifier) @it) (for_in_clause left: (identifier) @it)
      (pattern_list (identifier) @it) (tuple_pattern (identifier) @it) (list_pattern (identifier) @it)
      (list_splat_pattern (identifier) @it) (dictionary_splat_pattern (identifier) @it) (splat_pattern (identifier) @it)
      (named_expression name: (_) @it value: (_) @value) (as_pattern_target [(identifier) @it (tuple (identifier) @it)])
      (case_pattern (dotted_name . (identifier) @it .)) (keyword_pattern (dotted_name . (identifier) @it .))
      (parameters (identifier) @it) (lambda_parameters (identifier) @it)
      (default_parameter name: (identifier) @it value: (_) @value) (typed_default_parameter name: (_) @it)
      (typed_parameter . (identifier) @it) (typed_parameter . (identifier) @it type: (type (identifier) @type))`,
    field: `(assignment left: (attribute attribute: (_) @it) right: (_) @value)
      (class_definition body: (block (expression_statement (assignment left: (identifier) @it right: (_) @value))))`,
    label: `((assignment left: (identifier) @it right: (call function: (_) @_maker))
        (#match? @_maker "(^|[.])(named[tT]uple|NamedTuple|TypeVar|NewType|TypedDict|(Int|Str)?Enum|make_dataclass|type)$"))
      ((assignment left: (attribute object: (_) @_object attribute: (_) @it)) (#not-eq? @_object "self"))
      ((assignment left: (identifier) @it right: (subscript value: (_) @_generic))
        (#match? @_generic "^(list|dict|set|tuple|(typing[.])?(List|Dict|Set|Tuple|Union|Optional|Callable))$"))
      ((class_definition superclasses: (_) @_bases body: (block (expression_statement (assignment left: (_) @it))))
        (#match? @_bases "Enum|Flag"))`,
    scope: `[(function_definition) (lambda) (class_definition) (list_comprehension) (set_comprehension)
      (dictionary_comprehension) (generator_expression)] @it`,
    shared: '(global_statement (identifier) @it)',
    member: `(attribute object: (_) @object attribute: (_) @name) @it ${GETATTR}`,
    wrapper: '(parenthesized_expression (_) @value) @it (assignment right: (_) @value) @it',
    making: '(call function: (_) @type) @it',
    base: `(class_definition superclasses: (argument_list ${NAME} @it))`,
    override: '((decorated_definition (decorator) @_mark (function_definition) @it) (#match? @_mark "override$"))',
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
      sources: ['sorted', 'split', 'rsplit', 'splitlines', 'readlines'],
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
  locate(module, { root }) {
    const [, dots = '', name = ''] = /^(\.*)(.*)$/.exec(module) ?? [];
    const path = '../'.repeat(Math.max(0, dots.length - 1)) + name.replaceAll('.', '/');
    return { paths: [`${path || '.'}/__init__.py`, `${path}.py`], isSearched: root.text.includes('sys.path') };
  },
  literals: {
    list: 'list',
    list_comprehension: 'list',
    dictionary: 'dict',
    dictionary_comprehension: 'dict',
    set: 'set',
    set_comprehension: 'set',
    tuple: 'tuple',
    string: 'str',
  },
  builtinClasses: /^(?:str|list|dict|set|tuple|collections\.(?:deque|defaultdict))$/,
  commonMethods: /^(?:count|index|pop|remove|clear|copy|update)$/,
  predefined: new Set(BUILTINS.split(/\s+/)),
  bindsInOrder: true,
  imposedNames: /^(?:__\w+__|(?:setUp|tearDown)Module|maxDiff|longMessage)$/,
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
    const module = statement.childForFieldName('arguments')?.firstNamedChild?.namedChild(1)?.text ?? '';
    return { modules: [module], path: partsOf(module) };
  }
  if (statement.type === 'future_import_statement') {
    return { modules: [] };
  }
  const from = statement.childForFieldName('module_name')?.text;
  if (from !== undefined && statement.lastNamedChild?.type === 'wildcard_import') {
    return { modules: [from], opens: partsOf(from) };
  }
  const imported = statement.childrenForFieldName('name').map((node) => {
    const { text } = node.childForFieldName('name') ?? node;
    const alias = node.childForFieldName('alias')?.text;
    const name = from === undefined ? text : `${from}${from.endsWith('.') ? '' : '.'}${text}`;
    // `import a.b` gives the name `a`.
    const [first = ''] = text.split('.');
    const binding: [string, string[]] = [alias ?? first, partsOf(alias === undefined && !from ? first : name)];
    return { name, binding };
  });
  const names = imported.map(({ name }) => name);
  return { modules: from === undefined ? names : [from, ...names], aliases: imported.map(({ binding }) => binding) };
}

/** The dots of a relative import are its first part. */
function partsOf(name: string): string[] {
  return name.match(/^\.+|[^.]+/g) ?? [];
}
