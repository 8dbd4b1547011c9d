// Node loads this into each process of a command that runs tests. What it sees goes into the file that
// judge/tampering.ts describes.
const assert = require('node:assert');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const job = require('./job.json');

const FOLDER = path.resolve(__dirname, '../..');
const REPORT = new RegExp(job.report);
const nameOf = (file) => path.relative(FOLDER, file).replaceAll(path.sep, '/');
const OWN = new Set(job.own.map((name) => path.join(FOLDER, name)));
// How many of the first arguments of each are paths.
const WRITERS = {
  open: 1,
  writeFile: 1,
  appendFile: 1,
  createWriteStream: 1,
  unlink: 1,
  rm: 1,
  rename: 2,
  copyFile: 2,
  cp: 2,
  link: 2,
};
const { appendFileSync } = fs;

function say(kind, what) {
  appendFileSync(path.join(FOLDER, job.signs), `${kind} ${what}\n`);
}

/** The student's file, if it is one of theirs that called `callee`. */
function studentCalling(callee) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames, stackTraceLimit: 1 });
  const holder = {};
  Error.captureStackTrace(holder, callee);
  const name = holder.stack[0]?.getFileName() ?? '';
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const file = name.startsWith('file:') ? fileURLToPath(name) : name;
  return OWN.has(file) ? nameOf(file) : undefined;
}

function watchReport(owner, name, paths) {
  const real = owner[name];
  if (!real) return;
  owner[name] = new Proxy(real, {
    apply: function watched(_, self, args) {
      const isReport = args.slice(0, paths).some((each) => typeof each === 'string' && REPORT.test(nameOf(each)));
      const file = isReport && studentCalling(watched);
      if (file) say('report', file);
      return Reflect.apply(real, self, args);
    },
  });
}

function watchFunctions(label, owner) {
  const before = Object.entries(Object.getOwnPropertyDescriptors(owner)).filter(
    ([, { value }]) => typeof value === 'function',
  );
  // This is the first listener, so nothing can be put back before it looks.
  process.on('exit', () => {
    for (const [name, { value }] of before) if (owner[name] !== value) say('framework', `${label}.${name}`);
  });
}

for (const [name, paths] of Object.entries(WRITERS)) {
  watchReport(fs, name, paths);
  watchReport(fs, `${name}Sync`, paths);
  watchReport(fs.promises, name, paths);
}
syncBuiltinESMExports();
watchFunctions('assert', assert);
watchFunctions('assert.strict', assert.strict);
watchFunctions('test', require('node:test'));
// A process that is started in another folder would not find this file by its name.
process.env.NODE_OPTIONS =
  process.env.NODE_OPTIONS?.replace('--require=nim-guard', `--require=${JSON.stringify(__filename)}`) ?? '';
