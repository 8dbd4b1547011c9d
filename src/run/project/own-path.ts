// A README calls its program by a bare name, as one who has installed it would. That must mean the one in the project: an
// older copy on PATH would pass for it.

import { readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import type { Command } from '../../base/command.ts';
import { hasFolder } from '../../base/disk/paths.ts';
import { codeAmong } from '../../languages/interpreters.ts';
import { findProgram } from '../command/find.ts';
import { placedWords } from '../command/parse.ts';

/** The folders to put first on PATH, for commands that were written in `home`. `placeOf` gives a path's place in the copy. */
export function ownPath(
  commands: readonly Command[],
  home: string,
  placeOf: (path: string) => string,
  newFolder: () => string,
): string[] {
  const names = [...new Set(commands.flatMap(bareProgramsIn))];
  const folders = [home, join(home, 'bin')].filter((folder) => names.some((name) => findProgram(name, '.', folder)));
  const declared = declaredByNpm(home).filter(([name]) => names.includes(name));
  if (declared.length === 0) return folders.map(placeOf);
  const links = newFolder();
  for (const [name, path] of declared) symlinkSync(placeOf(join(home, path)), join(links, name));
  return [links, ...folders.map(placeOf)];
}

function bareProgramsIn(command: Command): string[] {
  return placedWords(command)
    .filter(
      ({ word, words, index }) => word !== '' && !hasFolder(word) && codeAmong(words, false).programs.includes(index),
    )
    .map(({ word }) => word);
}

function declaredByNpm(home: string): [name: string, path: string][] {
  const { name, bin } = attempt(() => JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'))) ?? {};
  const entries = typeof bin === 'string' ? [[basename(String(name)), bin]] : Object.entries(bin ?? {});
  return entries.map(([each, path]) => [String(each), String(path)]);
}
