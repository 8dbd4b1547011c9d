// The page's disk, in memory. The build gives it to the command line's code for `node:fs`. It has no links and no modes.
import { dirname, resolve } from 'pathe';

const FOLDER = 'folder';
const disk = new Map<string, Buffer | typeof FOLDER>([
  ['/', FOLDER],
  ['/tmp', FOLDER],
]);
const opened = new Map<number, { path: string; at: number }>();
let lastNumber = 0;

export function existsSync(path: string): boolean {
  return disk.has(resolve(path));
}

export function statSync(path: string) {
  const entry = entryAt(path);
  return {
    size: entry === FOLDER ? 0 : entry.length,
    mode: 0o755,
    isFile: () => entry !== FOLDER,
    isDirectory: () => entry === FOLDER,
    isSymbolicLink: () => false,
  };
}

export function readFileSync(path: string, encoding?: BufferEncoding): Buffer | string {
  const entry = entryAt(path);
  if (entry === FOLDER) throw failure('EISDIR', path);
  return encoding ? entry.toString(encoding) : entry;
}

/** To an open file, it adds. */
export function writeFileSync(file: string | number, content: string | Uint8Array): void {
  const path = typeof file === 'string' ? resolve(file) : (opened.get(file)?.path ?? '');
  const before = typeof file === 'string' ? [] : [readFileSync(path) as Buffer];
  disk.set(path, Buffer.concat([...before, Buffer.from(content)]));
  mkdirSync(dirname(path));
}

export function mkdirSync(path: string): void {
  for (let folder = resolve(path); !disk.has(folder); folder = dirname(folder)) disk.set(folder, FOLDER);
}

export function mkdtempSync(prefix: string): string {
  const path = prefix + ++lastNumber;
  mkdirSync(path);
  return path;
}

export function readdirSync(path: string, { withFileTypes = false } = {}) {
  const prefix = `${realpathSync(path)}/`;
  const children = [...disk.keys()].filter((each) => each.startsWith(prefix) && !each.includes('/', prefix.length));
  return children.map((child) => {
    const name = child.slice(prefix.length);
    return withFileTypes ? { name, ...statSync(child) } : name;
  });
}

export function rmSync(path: string): void {
  const prefix = `${resolve(path)}/`;
  for (const each of disk.keys()) if (`${each}/`.startsWith(prefix)) disk.delete(each);
}

export function copyFileSync(from: string, to: string): void {
  writeFileSync(to, readFileSync(from));
}

export function renameSync(from: string, to: string): void {
  copyFileSync(from, to);
  rmSync(from);
}

export function realpathSync(path: string): string {
  entryAt(path);
  return resolve(path);
}

export function openSync(path: string, flags: 'r' | 'w'): number {
  if (flags === 'w') writeFileSync(path, '');
  opened.set(++lastNumber, { path: realpathSync(path), at: 0 });
  return lastNumber;
}

export function readSync(descriptor: number, buffer: Buffer): number {
  const file = opened.get(descriptor) ?? { path: '', at: 0 };
  const length = (readFileSync(file.path) as Buffer).copy(buffer, 0, file.at);
  file.at += length;
  return length;
}

export function closeSync(descriptor: number): void {
  opened.delete(descriptor);
}

export { realpathSync as chmodSync, statSync as lstatSync };

function entryAt(path: string): Buffer | typeof FOLDER {
  const entry = disk.get(resolve(path));
  if (!entry) throw failure('ENOENT', path);
  return entry;
}

function failure(code: string, path: string): Error {
  return Object.assign(new Error(`${code}: ${path}`), { code });
}
