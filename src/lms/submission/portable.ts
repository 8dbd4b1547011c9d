// Source as Windows editors and IDEs save it, made to build and run here. Line numbers stay as they were.

import { readFileSync, statSync, writeFileSync } from 'node:fs';
import type { NamedFile } from '../../base/disk/files.ts';
import { decodeText, encodingOf } from '../../base/text/encoding.ts';
import { JAVA_PACKAGE_LINE } from '../../languages/java/classes.ts';
import { isSource } from '../../languages/uses.ts';
import type { FileNotice, Rewrite } from '../../notices/about-files.ts';

const NEEDS_LF = /\.(?:sh|bash)$|(?:^|\/)makefile$/i;
const INCLUDE_FROM_ABOVE = /^([ \t]{0,40}#[ \t]{0,40}include[ \t]{0,40})"\.\.\/(?:[\w./-]{0,200}\/)?([\w.-]{1,100})"/gm;

/** Rewrites the files in place, so they must be our own copies. `specText` is all that could name a Java package. */
export function makePortable(files: readonly NamedFile[], specText: string): FileNotice[] {
  const sources = files.filter(
    ({ name, path }) => (isSource(name) || NEEDS_LF.test(name)) && statSync(path).size < 2 ** 20,
  );
  const read = sources.map((file) => ({ ...file, bytes: readFileSync(file.path) }));
  const java = read.filter(({ name }) => name.endsWith('.java'));
  const [only, ...others] = new Set(java.map(({ bytes }) => JAVA_PACKAGE_LINE.exec(decodeText(bytes))?.[1]));
  const isFlat = java.every(({ name }) => !name.includes('/'));
  const strayPackage =
    only && others.length === 0 && isFlat && !specText.includes(`${only}.`) && !specText.includes(`package ${only}`);

  return read.flatMap(({ name, path, bytes }): FileNotice[] => {
    const text = decodeText(bytes);
    const rewrite = savingHabits(name, bytes, text);
    if (strayPackage && name.endsWith('.java')) rewrite.javaPackage = only;
    const mended = name.includes('/') ? text : withHeadersBeside(text, files);
    if (mended !== text) rewrite.includes = true;
    if (Object.keys(rewrite).length === 0) return [];
    writeFileSync(path, rewrite.javaPackage ? mended.replace(JAVA_PACKAGE_LINE, '') : mended);
    return [{ code: 'rewritten', facts: { file: name, ...rewrite } }];
  });
}

/** A file that was taken out of src/ has its header beside it now, and nothing above it. */
function withHeadersBeside(text: string, files: readonly NamedFile[]): string {
  return text.replace(INCLUDE_FROM_ABOVE, (line, start: string, header: string) =>
    files.some(({ name }) => name === header) ? `${start}"${header}"` : line,
  );
}

function savingHabits(name: string, bytes: Buffer, text: string): Rewrite {
  if (text.includes('\0')) return {};
  const encoding = encodingOf(bytes);
  // Python reads a BOM by itself, and goes by an encoding that the file declares.
  const isPython = name.endsWith('.py');
  const isDeclared = isPython && encoding === 'windows-1252' && /^(?:.*\n)?#.*coding[:=](?! *utf-?8)/i.test(text);
  const habits: Rewrite = {};
  if (encoding !== 'utf-8' && !isDeclared) habits.encoding = encoding;
  if (!isPython && bytes.toString('hex', 0, 3) === 'efbbbf') habits.byteOrderMark = true;
  if (!isDeclared && bytes.includes('\r') && (NEEDS_LF.test(name) || text.startsWith('#!'))) habits.lineEnds = true;
  return habits;
}
