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
const { statementsOf } = require('./nim-statements.cjs');

const MAX_PROMPTS = 20;
const ASKS = 'it asks for input';
const { exit } = process;
const state = { isLoading: false, place: '', prompts: 0 };

class GivenUp {
  constructor(reason) {
    this.reason = reason;
  }
}

async function load(file, skipped) {
  const whole = path.resolve(file);
  const statements = statementsOf(fs.readFileSync(whole, 'utf8'), file);
  const module = { exports: {}, filename: whole };
  const require = createRequire(whole);
  const nimImp = (name) => import(name.startsWith('.') ? new URL(name, pathToFileURL(whole)) : name);
  nimImp.meta = { url: pathToFileURL(whole).href, filename: whole, dirname: path.dirname(whole) };
  Object.assign(globalThis, {
    module,
    exports: module.exports,
    require,
    nimImp,
    __filename: whole,
    __dirname: path.dirname(whole),
  });
  process.argv.splice(1, Infinity, whole);
  guard();

  state.isLoading = true;
  for (const { code, line, isStrict } of statements) {
    Object.assign(state, { place: `${file}:${line}`, prompts: 0 });
    if (skipped.includes(state.place)) continue;
    mark('load', literal(state.place));
    try {
      // What has `await` stays sloppy, since it makes its variables by assigning to them.
      const strict = `'use strict';${code}`;
      await evaluate(isStrict && compiles(strict) ? strict : code, file, line).promise;
    } catch (error) {
      skip(error instanceof GivenUp ? error.reason : `it raised ${String(error).slice(0, 200)}`);
    }
  }
  // What the statements left for the next turn belongs to loading too.
  await new Promise(setImmediate);
  state.isLoading = false;
  globalThis.nimExports = exportsOf(module);
}

/** The scope in which calls find what the module exports, before any other thing of the same name. */
function exportsOf({ exports }) {
  const named = {
    ...(exports?.default?.constructor === Object && exports.default),
    ...exports,
    // A class or function that is the whole export is known by its own name.
    ...(typeof exports === 'function' && { [exports.name]: exports }),
  };
  const isSame = Object.create(null);
  for (const [name, value] of Object.entries(named)) {
    globalThis[name] ??= value;
    const read = `try { ${name} } catch {}`;
    isSame[name] = /^[\p{ID_Continue}$]+$/u.test(name) && compiles(read) && Object.is(evaluate(read).value, value);
  }
  // A variable that is exported as it is stays the variable, so that calls see it change.
  return Object.assign(Object.create(null), named, { [Symbol.unscopables]: isSame });
}

/** Code with `await` runs inside a function, so its variables are made global ones. `promise` is set only for such code. */
function evaluate(code, filename, line = 1) {
  const run = (text) => vm.runInThisContext(text, { filename, lineOffset: line - 1, displayErrors: false });
  if (compiles(code) || !/\bawait\b/.test(code)) return { value: run(code) };
  const assignments = code.replace(/^(\s*)(?:const|let|var)\s+([\s\S]*?);?\s*$/, '$1($2\n)');
  const asValue = `(async () => (${assignments.replace(/;\s*$/, '')}\n))()`;
  return { promise: run(compiles(asValue) ? asValue : `(async () => {${assignments}\n})()`) };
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
