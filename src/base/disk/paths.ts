import { dirname, isAbsolute, relative, sep } from 'node:path';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Relative to the current folder where it lies below it. */
export function displayPath(path: string): string {
  return isInside('.', path) ? relative('.', path) || '.' : path;
}

/** The way from a folder to a path, with `/` on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll('\\', '/');
}

/** Whether a word of a command is a path, and not a bare name. */
export function hasFolder(word: string): boolean {
  return word.includes('/') || word.includes(sep);
}

/** From the root down to the path itself. */
export function lineTo(path: string): string[] {
  return dirname(path) === path ? [path] : [...lineTo(dirname(path)), path];
}
