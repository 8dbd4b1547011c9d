// The page as one file, with Python inside it.

import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { inDist } from '../../base/package.ts';
import { pageStart, readAsset, scriptPolicy } from '../../report/html/pages.tsx';
import { type Contents, DIST_FOLDER, type Packed } from '../../web/contents.ts';
import { needsGrammars } from '../tool-files.ts';

// An LMS previews an uploaded page with its scripts turned off, and not always in a way that <noscript> can tell.
const UNTIL_IT_STARTS = `<main><h1>Check your work</h1><p class="note">Loading. If this message stays, you are looking at a preview, where the page cannot run. Download this file, and open it from your own computer in an up-to-date browser.</p></main>`;

const own = (name: string) => readFileSync(inDist(`web/${name}`));

export function pageHtml(given: Omit<Contents, 'licences'>): string {
  const readsSource = needsGrammars(given.spec);
  const runners = readdirSync(inDist('runners')).filter((name) => name.endsWith('.py'));
  const ours = [...runners.map((name) => `runners/${name}`), ...(readsSource ? ['tree-sitter-python.wasm'] : [])];
  const files = Object.fromEntries(
    ours.map((name) => [`${DIST_FOLDER}/${name}`, readFileSync(inDist(name), 'base64')]),
  );
  const contents: Contents = {
    ...given,
    files: { ...given.files, ...files },
    licences: own('licences.txt').toString(),
  };
  const packed: Record<Packed, Buffer | string> = {
    contents: JSON.stringify(contents),
    worker: own('worker.js'),
    wasm: own('pyodide.asm.wasm'),
    library: own('python_stdlib.zip'),
    'tree-sitter': readsSource ? readFileSync(inDist('web-tree-sitter.wasm')) : '',
  };
  const script = own('page.js').toString();
  // A worker made from a blob has the page's policy too, so a student's program can send nothing either.
  const policy = `img-src data:; worker-src blob:; ${scriptPolicy(script)} 'wasm-unsafe-eval'`;
  return [
    pageStart(`${given.spec.name}: check your work`, readAsset('page.css') + own('page.css'), policy),
    `<div id="root">${UNTIL_IT_STARTS}</div>`,
    ...Object.entries(packed).map(
      ([id, content]) => `<script type="text/plain" id="${id}">${gzipSync(content).toString('base64')}</script>`,
    ),
    `<script>${script}</script></body></html>\n`,
  ].join('\n');
}
