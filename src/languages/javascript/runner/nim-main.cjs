// Makes a case's calls. A promise that one returns is awaited.
const { types } = require('node:util');
const job = require('./job.json');
const { compiles, evaluate, exit, load } = require('./nim-loader.cjs');
const { literal, mark, raised } = require('./nim-report.cjs');
const { asAssignments } = require('./nim-variables.cjs');

const [caseIndex, ...skipped] = process.argv.slice(3);

async function main() {
  try {
    await load(job.module, skipped);
  } catch (error) {
    mark('unreadable', literal(error.message));
    exit(0);
  }
  for (const [index, { code, isStatement }] of job.cases[caseIndex].entries()) {
    if (skipped.includes(String(index))) continue;
    mark('begin', index);
    try {
      const value = await call(code);
      if (isStatement) mark('done');
      else mark('returned', literal(value[0]));
    } catch (error) {
      raised(error, job.module);
    }
  }
  exit(0);
}

/** The value comes in a list, so that an object with a `then` of its own is not taken for a promise. */
async function call(code) {
  // The calls' variables are kept apart, since the student's file may have some of the same names.
  const { text, names } = asAssignments(code);
  for (const name of names.filter((each) => !(each in nimVariables))) {
    nimVariables[name] = evaluate(`try { with (nimExports) ${name} } catch {}`, '<call>').value;
  }
  const expression = `[${text.replace(/;\s*$/, '')}\n]`;
  const body = compiles(`(async () => ${expression})`) ? `return ${expression};` : `${text}\n;return [];`;
  const [result] = await evaluate(`(async () => { with (nimExports) with (nimVariables) { ${body} } })()`, '<call>')
    .value;
  return [types.isPromise(result) ? await result : result];
}

globalThis.nimVariables = Object.create(null);
main();
