import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { manualFiles } from './manual.js';
import { thoroughFiles } from './thorough.js';

const files = { ...thoroughFiles(), ...(await manualFiles('.')) };
rmSync('transcripts/thorough', { recursive: true, force: true });
mkdirSync('transcripts/thorough');
for (const [path, content] of Object.entries(files)) writeFileSync(path, content);
