import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './nim.js';

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
