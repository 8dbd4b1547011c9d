// Bundles src/ into dist/. A bundle starts quickly, and needs no node_modules to run.
import { copyFileSync, cpSync, readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildCheckPage } from './build-check-page.js';
import { buildCli } from './build-cli.js';

rmSync('dist', { recursive: true, force: true });
const forNode = { outdir: 'dist', bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
await build({
  ...forNode,
  entryPoints: { index: 'src/index.ts', 'query-errors': 'src/languages/query-errors.ts' },
  format: 'esm',
  // The bundled CommonJS packages call require().
  banner: {
    js: "import { createRequire as bundleRequire } from 'node:module'; const require = bundleRequire(import.meta.url);",
  },
});
const copyWasm = (name) => copyFileSync(`node_modules/${name}/${name}.wasm`, `dist/${name}.wasm`);
copyWasm('web-tree-sitter');
for (const language of readdirSync('src/languages', { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  copyWasm(`tree-sitter-${language.name}`);
  // What calls a student's functions from inside their process. It is shipped as source.
  cpSync(`src/languages/${language.name}/runner`, 'dist/runners', { recursive: true });
}
for (const name of ['warm', 'sandbox']) cpSync(`src/run/${name}/runner`, 'dist/runners', { recursive: true });
copyFileSync('node_modules/acorn/dist/acorn.js', 'dist/runners/acorn.cjs');
// What the pages hold. They are drawn by the same components in Node and in the browser.
await build({
  entryPoints: [
    { in: 'src/report/html/browser.tsx', out: 'browser' },
    { in: 'src/report/html/page.css', out: 'page' },
    { in: 'src/review/page/main.tsx', out: 'review' },
    { in: 'src/review/page/review.css', out: 'review' },
  ],
  outdir: 'dist/pages',
  bundle: true,
  minify: true,
  logLevel: 'warning',
});
await buildCheckPage();
await buildCli(forNode);
