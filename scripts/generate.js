import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { thoroughFiles } from './thorough.js';

rmSync('transcripts/thorough', { recursive: true, force: true });
mkdirSync('transcripts/thorough');
for (const [path, content] of Object.entries(thoroughFiles())) writeFileSync(path, content);
