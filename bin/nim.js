#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const bundle = new URL('../dist/main.js', import.meta.url);
if (existsSync(bundle)) {
  const { main } = await import(bundle);
  process.exitCode = await main(process.argv.slice(2));
} else {
  console.error(`error: nim is not built yet. Run \`npm install\` in ${fileURLToPath(new URL('..', import.meta.url))}`);
  process.exitCode = 2;
}
