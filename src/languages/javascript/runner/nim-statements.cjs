// A script or module → its top-level statements, as a script may hold them, in the order in which they take effect.
const { parse } = require('./acorn.cjs');

const OPTIONS = {
  ecmaVersion: 'latest',
  locations: true,
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  allowReturnOutsideFunction: true,
};

/** Throws, with the place, if it does not parse. */
function statementsOf(written, file) {
  const tokens = [];
  const { body } = parseOrExplain(written, file, tokens);
  // The stand-ins are as long as the keyword, so that every offset stays true.
  let source = written;
  for (const [index, { value, start, end }] of tokens.entries()) {
    const isKeyword = value === 'import' && tokens[index].type.keyword && tokens[index - 1]?.type.label !== '.';
    if (isKeyword && '.('.includes(tokens[index + 1].type.label))
      source = `${source.slice(0, start)}nimImp${source.slice(end)}`;
  }
  const textOf = (node) => source.slice(node.start, node.end);
  const isHoisted = (node) => node.source || (node.declaration ?? node).type === 'FunctionDeclaration';
  const ordered = [...body.filter(isHoisted), ...body.filter((node) => !isHoisted(node))];
  const isStrict = body.some(({ type, directive }) => directive === 'use strict' || /^(?:Im|Ex)port/.test(type));
  return ordered.map((node) => ({
    code: asScript(node, textOf),
    line: (node.declaration ?? node).loc.start.line,
    isStrict,
  }));
}

function parseOrExplain(source, file, tokens) {
  try {
    return parse(source, { ...OPTIONS, onToken: tokens });
  } catch (error) {
    const line = source.split('\n')[error.loc?.line - 1] ?? '';
    throw new Error(`${file}:${error.loc?.line}: SyntaxError: ${error.message}\n    ${line.trim().slice(0, 200)}`);
  }
}

function asScript(node, textOf) {
  const { type, declaration, specifiers = [], source } = node;
  const imported = source && `(await nimImp(${source.raw}))`;
  if (type === 'ImportDeclaration') {
    const member = (each) =>
      each.type === 'ImportNamespaceSpecifier' ? '' : `[${JSON.stringify(each.imported?.name ?? 'default')}]`;
    return [imported, ...specifiers.map((each) => `${each.local.name} = ${imported}${member(each)}`)].join(', ');
  }
  if (type === 'ExportAllDeclaration') return `Object.assign(module.exports, ${imported})`;
  if (type === 'ExportDefaultDeclaration' && !declaration.id) return `module.exports.default = ${textOf(declaration)}`;
  if (!type.startsWith('Export') || declaration) return textOf(declaration ?? node);
  const entries = specifiers.map(
    ({ local, exported }) => `get ${textOf(exported)}() { return ${source ? `from.${local.name}` : local.name}; }`,
  );
  return `((from) => Object.defineProperties(module.exports, Object.getOwnPropertyDescriptors({ ${entries.join(', ')} })))(${imported ?? ''})`;
}

module.exports = { statementsOf };
