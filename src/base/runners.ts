// Code of ours that runs in another language, beside a student's. The build copies it from each `runner` folder to dist/.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from './once.ts';
import { packageRoot } from './package.ts';

export const runnerText = once((name: string) => readFileSync(join(runnersFolder(), name), 'utf8'));

export function runnersFolder(): string {
  return join(packageRoot(), 'dist', 'runners');
}
