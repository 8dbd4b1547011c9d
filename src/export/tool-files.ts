// This tool as files, for a machine that has only Node. The bundle needs no other package but koffi.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { packageRoot } from '../base/package.ts';
import type { Spec } from '../spec/types.ts';

/** The rest of koffi is for building it. */
const NEEDED_OF_KOFFI = /(?:\.(?:c?js|json|node)|\/LICENSE\.txt)$/;

/**
 * Relative name → content, for running `spec`. koffi comes only as its Linux x86-64 build, and only if this machine has
 * that: npm installs no other system's, and macOS will not load one out of a download. Elsewhere it fails to load, and
 * pipes stand in until `npm install` in the tool's folder has fetched the right one.
 */
export function toolFiles(spec: Spec): Map<string, string | Buffer> {
  const own = ['bin', 'dist']
    .flatMap((name) => walk(name, join(packageRoot(), name)))
    // Only an export needs the page's Python, no command needs the library, and compiled code suits only this Node.
    .filter(([name]) => !/^dist\/(?:web\/|index\.js$|cli\.cache$)/.test(name))
    .filter(([name]) => needsGrammars(spec) || !name.endsWith('.wasm'));
  const { name, version, type, engines } = manifestIn(packageRoot());
  const manifest = { name, version, private: true, type, engines, optionalDependencies: { koffi: koffiVersion() } };
  return new Map<string, string | Buffer>([
    ['package.json', `${JSON.stringify(manifest, null, 2)}\n`],
    ...[...own, ...koffiFiles()].map(([name, path]) => [name, readFileSync(path)] as const),
  ]);
}

export function needsGrammars({ checks }: Spec): boolean {
  return checks.some(({ manual }) => !manual);
}

/** The one in use here or, with none, the first that this release accepts. A range could bring one that was never tried. */
export function koffiVersion(): string {
  const folder = folderOf('koffi');
  return folder ? manifestIn(folder).version : manifestIn(packageRoot()).optionalDependencies.koffi.replace(/^\D+/, '');
}

function koffiFiles(): [name: string, path: string][] {
  const [script, binary] = [folderOf('koffi'), folderOf('@koromix/koffi-linux-x64')];
  if (!script || !binary) return [];
  const files = [...walk('node_modules/koffi', script), ...walk('node_modules/@koromix/koffi-linux-x64', binary)];
  return files.filter(([name]) => NEEDED_OF_KOFFI.test(name));
}

function walk(name: string, path: string): [name: string, path: string][] {
  if (!statSync(path).isDirectory()) return [[name, path]];
  const children = readdirSync(path).filter((child) => !['types', 'doc', 'vendor'].includes(child));
  return children.flatMap((child) => walk(`${name}/${child}`, join(path, child)));
}

function folderOf(name: string): string | undefined {
  return attempt(() => dirname(createRequire(import.meta.url).resolve(name)));
}

function manifestIn(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}
