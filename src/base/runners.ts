// Code of ours that runs in another language, beside a student's. The build copies it from each `runner` folder to dist/.
import { readFileSync } from 'node:fs';
import { once } from './once.ts';
import { inDist } from './package.ts';

export const runnerText = once((name: string) => readFileSync(inDist(`runners/${name}`), 'utf8'));

/** Name → text, for some of them in a folder of a run. */
export function runnerFiles(names: readonly string[], folder: string): Record<string, string> {
  return Object.fromEntries(names.map((name) => [`${folder}/${name}`, runnerText(name)]));
}
