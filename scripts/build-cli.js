// Builds the command line as one script, with V8's compiled code beside it. That halves the time to start, and Node 20
// keeps such code only for a script, not for a module.
import { writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

/** It takes 15 ms to set itself up, and most commands never call it. */
const lazyStringWidth = {
  name: 'lazy-string-width',
  setup(builder) {
    builder.onResolve({ filter: /^string-width$/, namespace: 'file' }, ({ path }) => ({ path, namespace: 'lazy' }));
    builder.onLoad({ filter: /./, namespace: 'lazy' }, () => ({
      contents: "export default (...words) => require('string-width').default(...words);",
      resolveDir: '.',
    }));
  },
};

export async function buildCli(shared) {
  const { metafile } = await build({
    ...shared,
    entryPoints: { cli: 'src/cli/main.ts' },
    // The cache of runs knows this release by the name.
    entryNames: '[name]-[hash]',
    format: 'cjs',
    define: { 'import.meta.url': 'bundleUrl', __filename: 'bundleUrl', __dirname: '"."' },
    supported: { 'dynamic-import': false },
    // Its module names a variable `require`, which would hide the one that stands for `import()` here.
    alias: { 'web-tree-sitter': './node_modules/web-tree-sitter/web-tree-sitter.cjs' },
    banner: { js: "(function (module, require, bundleUrl) { 'use strict';" },
    footer: { js: 'return module.exports; })' },
    minifyWhitespace: true,
    plugins: [lazyStringWidth],
    metafile: true,
  });
  const name = basename(Object.keys(metafile.outputs)[0]);
  // V8 passes over code that another version of it compiled.
  writeFileSync(
    'dist/main.js',
    `import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

const [url, compiled] = ['${name}', 'cli.cache'].map((name) => new URL(name, import.meta.url));
const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined;
export const script = new Script(readFileSync(url, 'utf8'), { filename: url.href, cachedData });
export const { main, defineCommands } = script.runInThisContext()({}, createRequire(url), url.href);
`,
  );
  const { script, defineCommands } = await import(pathToFileURL(resolve('dist/main.js')));
  await defineCommands({});
  writeFileSync('dist/cli.cache', script.createCachedData());
}
