// Loads a script or module as beginners write them: a top-level statement at a time, silently, and past any that fails
// or asks for input. Each runs in the global scope, so that calls reach functions which are not exported.
const fs = require('node:fs');
const { createRequire, syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const readline = require('node:readline');
const tty = require('node:tty');
const { pathToFileURL } = require('node:url');
const vm = require('node:vm');
const { literal, mark } = require('./nim-report.cjs');

const MAX_PROMPTS = 20;
const ASKS = 'it asks for input';
// A line that begins so belongs to the statement above, though that could have ended.
const CONTINUES = /^\s*(?:[.?:,([`*+&|-]|(?:else|catch|finally)\b)/;
const HOISTED = /^\s*(?:async\s+)?function\b/;
const { exit } = process;
const state = { isLoading: false, place: '', prompts: 0 };

class GivenUp {
  constructor(reason) {
    this.reason = reason;
  }
}

async function load(file, skipped) {
  const whole = path.resolve(file);
  const statements = split(asScript(fs.readFileSync(whole, 'utf8')), file);
  const module = { exports: {}, filename: whole };
  const require = createRequire(whole);
  const nimImport = (name) => import(name.startsWith('.') ? new URL(name, pathToFileURL(whole)) : name);
  const nimMeta = { url: pathToFileURL(whole).href, filename: whole, dirname: path.dirname(whole) };
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require,
    nimImport,
    nimMeta,
    __filename: whole,
    __dirname: nimMeta.dirname,
  });
  process.argv.splice(1, Infinity, whole);
  guard();

  state.isLoading = true;
  const isHoisted = ({ code }) => HOISTED.test(code) || code.includes('nimImport(');
  for (const { code, line } of [...statements.filter(isHoisted), ...statements.filter((each) => !isHoisted(each))]) {
    Object.assign(state, { place: `${file}:${line}`, prompts: 0 });
    if (skipped.includes(state.place)) continue;
    if (!HOISTED.test(code)) mark('load', literal(state.place));
    try {
      await evaluate(code, file, line).promise;
    } catch (error) {
      skip(error instanceof GivenUp ? error.reason : `it raised ${String(error).slice(0, 200)}`);
    }
  }
  // What the statements left for the next turn belongs to loading too.
  await new Promise(setImmediate);
  state.isLoading = false;
  for (const [name, value] of Object.entries(Object(module.exports))) globalThis[name] ??= value;
}

/** Code with `await` runs inside a function, so its variables are made global ones. `promise` is set only for such code. */
function evaluate(code, filename, line = 1) {
  const run = (text) => vm.runInThisContext(text, { filename, lineOffset: line - 1, displayErrors: false });
  if (compiles(code) || !/\bawait\b/.test(code)) return { value: run(code) };
  const assignments = code.replace(/^(\s*)(?:const|let|var)\s+([\s\S]*?);?\s*$/, '$1($2\n)');
  const asValue = `(async () => (${assignments.replace(/;\s*$/, '')}\n))()`;
  return { promise: run(compiles(asValue) ? asValue : `(async () => {${assignments}\n})()`) };
}

/** Turns imports and exports into what a script may hold, on the same lines. */
function asScript(source) {
  const keepLines = (old, text) => text + '\n'.repeat(old.split('\n').length - text.split('\n').length);
  const imported = (whole, names, from) => {
    const [, main, rest = ''] = /^([\w$]+)?\s*,?\s*([\s\S]*)$/.exec(names ?? '');
    const target = rest.startsWith('*')
      ? rest.split(/\s+/).at(-1)
      : rest.replace(/\s+as\s+/g, ': ').replace(/\s+/g, ' ');
    const bindings = [main && `{ default: ${main} }`, target].filter(Boolean);
    return keepLines(whole, `(${bindings.map((each) => `${each} = `).join('')}await nimImport(${from}));`);
  };
  return source
    .replace(/^\ufeff?#!.*/, '')
    .replace(/^import\s*(?:([\w$*{][^;'"]*?)\s*from\s*)?(['"][^'"\n]+['"]);?/gm, imported)
    .replace(/^export\s*\{([^}]*)\}\s*;?/gm, (whole, names) =>
      keepLines(whole, `Object.assign(module.exports, {${names.replace(/([\w$]+)\s+as\s+([\w$]+)/g, '$2: $1')}});`),
    )
    .replace(/^export\s+default\s+(?!(?:async\s+)?function\s*\*?\s*[\w$]|class\s+[\w$])/gm, 'module.exports.default = ')
    .replace(/^export\s+(?:default\s+)?/gm, '')
    .replace(/\bimport\.meta\b/g, 'nimMeta');
}

/** A statement ends at the first line after which it compiles. Throws if the whole does not. */
function split(source, filename) {
  const inFunction = (code) => `(async () => {${code}\n})`;
  new vm.Script(inFunction(source), { filename });
  const lines = source.split('\n');
  const statements = [];
  let start = 0;
  for (let end = 1; end <= lines.length; end++) {
    const code = lines.slice(start, end).join('\n');
    const next = lines.slice(end, end + 20).find((line) => line.trim() !== '' && !/^\s*\/\//.test(line)) ?? '';
    const goesOn = (CONTINUES.test(next) && !/;\s*$/.test(code) && !HOISTED.test(code)) || /^\s*else\b/.test(next);
    if (end < lines.length && (goesOn || !compiles(inFunction(code)))) continue;
    if (code.trim() !== '' && !/^\s*\/\/.*$/.test(code)) statements.push({ code, line: start + 1 });
    start = end;
  }
  return statements;
}

function compiles(code) {
  try {
    return Boolean(new vm.Script(code));
  } catch {
    return false;
  }
}

function skip(reason) {
  mark('skipped', literal([state.place, reason]));
}

/** While loading there is no input, output goes nowhere, and the program cannot end itself. */
function guard() {
  const during = (object, name, standIn, applies = () => true) => {
    const real = object[name];
    object[name] = function (...args) {
      return state.isLoading && applies(...args) ? standIn(...args) : real.apply(this, args);
    };
  };
  const refuse = () => {
    if (++state.prompts <= MAX_PROMPTS) throw new GivenUp(ASKS);
    // A loop catches whatever is thrown. The next run is told to skip this statement.
    mark('stuck', literal([state.place, 'it keeps asking for input']));
    exit(0);
  };
  const isInput = (from) => from === 0 || from === '/dev/stdin' || (typeof from === 'number' && tty.isatty(from));
  for (const stream of [process.stdout, process.stderr]) during(stream, 'write', () => true);
  for (const name of ['readFileSync', 'readSync']) during(fs, name, refuse, isInput);
  during(readline.Interface.prototype, 'question', () => skip(ASKS));
  during(readline.promises.Interface.prototype, 'question', refuse);
  during(process, 'exit', () => {
    throw new GivenUp('it ends the program');
  });
  syncBuiltinESMExports();
  // What top-level code left running must not end the calls.
  process.on('uncaughtException', () => {});
  process.on('unhandledRejection', () => {});
}

module.exports = { compiles, evaluate, exit, load };
