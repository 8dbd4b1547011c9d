// Builds dist/web/, from which `nim export page` puts a page together.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { build } from 'esbuild';

const require = createRequire(import.meta.url);
const PYODIDE = 'node_modules/pyodide';
const { info } = JSON.parse(readFileSync(`${PYODIDE}/pyodide-lock.json`, 'utf8'));
// Only for programs, zips, gradebooks and screens, none of which the page has.
const NOT_IN_THE_PAGE =
  /^(?:node:|(?:execa|which|signal-exit|yauzl|iconv-lite|csv-parse\/sync|yaml|ws|fs\/promises|module)$|@xterm\/)/;

export async function buildCheckPage() {
  const shared = { outdir: 'dist/web', bundle: true, minify: true, metafile: true, logLevel: 'warning' };
  const address = { 'import.meta.url': '"https://page.invalid/"' };
  const built = await Promise.all([
    build({
      ...shared,
      entryPoints: [
        { in: 'src/web/page/main.tsx', out: 'page' },
        { in: 'src/web/page/check.css', out: 'page' },
      ],
      // The plugin's paths bypass tsconfig.json.
      jsx: 'automatic',
      jsxImportSource: 'preact',
      inject: ['src/web/node/globals.ts'],
      define: { ...address, PYTHON_VERSION: JSON.stringify(info.python.replace(/\.\d+$/, '')) },
      plugins: [withoutNode],
    }),
    build({
      ...shared,
      entryPoints: ['src/web/python/worker.ts'],
      loader: { '.py': 'text' },
      external: ['node:*', 'ws'],
      // The export runs the very same script in Node, where Pyodide must behave as it does in a browser.
      define: {
        ...address,
        process: 'undefined',
        'globalThis.process': 'undefined',
        // By this Pyodide would tell, and refuse, the one kind of worker that starts from a file.
        'globalThis.importScripts': 'undefined',
        LOCK_FILE: JSON.stringify(JSON.stringify({ info, packages: {} })),
      },
      logLevel: 'error',
    }),
  ]);
  for (const name of ['pyodide.asm.wasm', 'python_stdlib.zip']) copyFileSync(`${PYODIDE}/${name}`, `dist/web/${name}`);
  writeFileSync('dist/web/licences.txt', licences(built[0].metafile));
}

/** Gives src/web/node/ for Node's modules. What that lacks throws when it is called, which makes a case an `error`. */
const withoutNode = {
  name: 'without-node',
  setup(builder) {
    builder.onResolve({ filter: NOT_IN_THE_PAGE }, ({ path }) => ({ path, namespace: 'node', sideEffects: false }));
    // A file of ours from which the page takes nothing, such as a sandbox's, is left out with all that it does on loading.
    builder.onResolve({ filter: /^\..*\.tsx?$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    }));
    builder.onLoad({ filter: /./, namespace: 'node' }, ({ path }) => {
      const ours = JSON.stringify(resolve(`src/web/node/${path === 'node:fs' ? 'fs' : 'others'}.ts`));
      const contents = `const ours = require(${ours});
        const lacking = (name) => function () { throw new Error('a page has no ' + name); };
        for (const name of ${JSON.stringify(namesOf(path))}) exports[name] = ours[name] ?? lacking(name);`;
      return { contents, resolveDir: '.' };
    });
  },
};

function namesOf(module) {
  return module.startsWith('node:') ? Object.keys(require(module)) : [];
}

/** Pyodide's package has no notices, so those are ours. Then comes that of each package in the page's script. */
function licences({ outputs }) {
  const used = Object.entries(outputs['dist/web/page.js'].inputs).filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const folders = used.flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const texts = [...new Set([...folders, 'node_modules/tree-sitter-python'])].sort().map((folder) => {
    const { name, license } = require(resolve(folder, 'package.json'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
  });
  const { version } = require(resolve(PYODIDE, 'package.json'));
  const notice = readFileSync('src/web/notice.txt', 'utf8').replaceAll('VERSION', version);
  const named = readdirSync('src/web/licences').map((name) => readFileSync(`src/web/licences/${name}`, 'utf8'));
  return [notice, ...named, ...texts].map((text) => text.trim()).join('\n\n----\n\n');
}
