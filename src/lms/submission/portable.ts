// Source as Windows editors and IDEs save it, made to build and run here. Line numbers stay as they were.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import type { NamedFile } from '../../base/disk/files.ts';
import { decodeText, encodingOf } from '../../base/text/encoding.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { isSource, JAVA_PACKAGE_LINE } from '../../languages/uses.ts';

const NEEDS_LF = /\.(?:sh|bash)$|(?:^|\/)makefile$/i;

/** Rewrites the files in place, so they must be our own copies. `specText` is all that could name a Java package. */
export function makePortable(files: readonly NamedFile[], specText: string): string[] {
  const sources = files.filter(
    ({ name, path }) => (isSource(name) || NEEDS_LF.test(name)) && statSync(path).size < 2 ** 20,
  );
  const read = sources.map((file) => ({ ...file, bytes: readFileSync(file.path) }));
  const java = read.filter(({ name }) => name.endsWith('.java'));
  const [only, ...others] = new Set(java.map(({ bytes }) => JAVA_PACKAGE_LINE.exec(decodeText(bytes))?.[1]));
  const isFlat = java.every(({ name }) => !name.includes('/'));
  const strayPackage =
    only && others.length === 0 && isFlat && !specText.includes(`${only}.`) && !specText.includes(`package ${only}`);

  return read.flatMap(({ name, path, bytes }) => {
    const text = decodeText(bytes);
    const habits = savingHabits(name, bytes, text);
    const dropsPackage = strayPackage && name.endsWith('.java');
    if (dropsPackage) habits.push(`the line "package ${only};" left out`);
    if (habits.length === 0) return [];
    writeFileSync(path, dropsPackage ? text.replace(JAVA_PACKAGE_LINE, '') : text);
    return `Ran ${quote(name)} with ${listOf(habits, 'and')}.`;
  });
}

function savingHabits(name: string, bytes: Buffer, text: string): string[] {
  if (text.includes('\0')) return [];
  const encoding = encodingOf(bytes);
  // Python reads a BOM by itself, and goes by an encoding that the file declares.
  const isPython = name.endsWith('.py');
  const isDeclared = isPython && encoding === 'windows-1252' && /^(?:.*\n)?#.*coding[:=](?! *utf-?8)/i.test(text);
  const habits: string[] = [];
  if (encoding !== 'utf-8' && !isDeclared) habits.push(`its text turned from ${encoding.toUpperCase()} into UTF-8`);
  if (!isPython && bytes.toString('hex', 0, 3) === 'efbbbf') habits.push('its byte-order mark left out');
  if (!isDeclared && bytes.includes('\r') && (NEEDS_LF.test(name) || text.startsWith('#!'))) {
    habits.push('its Windows line ends changed');
  }
  return habits;
}
