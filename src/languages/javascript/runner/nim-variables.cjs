// A call's code → the variables that it makes, and the same code with assignments in place of its declarations.
const { parse } = require('./acorn.cjs');

function asAssignments(code) {
  const textOf = (node) => code.slice(node.start, node.end);
  const statements = statementsIn(code);
  let text = code;
  for (const node of [...statements].reverse()) {
    const assignments = declaredIn(node).map(
      ({ id, init }) => `(${textOf(id)} = (${init ? textOf(init) : 'undefined'}))`,
    );
    if (assignments.length > 0) text = `${text.slice(0, node.start)};${assignments.join(', ')};${text.slice(node.end)}`;
  }
  const declared = statements.flatMap(declaredIn).flatMap(({ id }) => namesIn(id));
  return { text, names: [...declared, ...assignedIn(statements)] };
}

/** None for what is only an expression, such as `{ a: 1, b: 2 }`, or does not parse. */
function statementsIn(code) {
  try {
    return parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true }).body;
  } catch {
    return [];
  }
}

function declaredIn(node) {
  return node.declarations ?? (node.type.endsWith('Declaration') ? [{ id: node.id, init: node }] : []);
}

function assignedIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  const assigns = /^(?:AssignmentExpression|ForInStatement|ForOfStatement)$/.test(node.type);
  const target = node.type === 'UpdateExpression' ? node.argument : assigns && node.left;
  return [...namesIn(target), ...Object.values(node).flatMap(assignedIn)];
}

/** Those that a pattern such as `[a, { b }]` binds. */
function namesIn(pattern) {
  if (!pattern) return [];
  if (pattern.type === 'Identifier') return [pattern.name];
  const { elements, properties, value, argument, left } = pattern;
  return (elements ?? properties ?? [value, argument, left]).flatMap(namesIn);
}

module.exports = { asAssignments };
