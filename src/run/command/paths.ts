// The words of a command that name files.

import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import type { Command } from '../../base/command.ts';
import { hasFolder, isInside } from '../../base/disk/paths.ts';
import { codeAmong } from '../../languages/interpreters.ts';
import { findProgram } from './find.ts';
import { mapPlacedWords, programsIn } from './parse.ts';

export interface NamedPath {
  word: string;
  path: string;
  /** It is a program, or code that one runs. */
  isCode: boolean;
  isFile: boolean;
}

/** The relative words that name something, for a command that starts in `home`. */
export function pathsIn(command: Command, home: string): NamedPath[] {
  const found: NamedPath[] = [];
  mapPaths(command, home, (named) => {
    found.push(named);
    return named.word;
  });
  return found;
}

/**
 * For a fresh folder that holds `localNames`. Only the programs and their scripts are looked for in `home`: any other word
 * may be a pattern, or name a file that is to be made or changed. What earlier steps have made comes first.
 */
export function withOwnPrograms(
  command: Command,
  home: string,
  localNames: readonly string[],
  placeOf: (path: string) => string,
  earlier?: { work: string; current: string },
): Command {
  const local = localNames.map((name) => resolve(home, name));
  const isLocal = (path: string) =>
    local.some((each) => each !== home && (isInside(each, path) || (isInside(path, each) && !isInside(path, home))));
  // All that is in a folder of theirs is theirs.
  const isMade = (way: string) =>
    earlier && existsSync(join(earlier.current, ...way.split(sep, way.split(sep).lastIndexOf('..') + 2)));
  const from = (words: Command, start: string) =>
    mapPaths(words, start, ({ word, path, isCode }) =>
      isCode && !isLocal(path) && !isMade(relative(start, path)) ? placeOf(path) : word,
    );
  // After `cd`, a path may be written from the new folder, or still from the spec's.
  const moved = earlier && isInside(earlier.work, earlier.current) && relative(earlier.work, earlier.current);
  return from(moved ? from(command, join(home, moved)) : command, home);
}

/** The command as a spec in another folder must have it. The names in `kept` stay as they are. */
export function withAbsolutePaths(command: Command, home: string, kept: readonly string[] = []): Command {
  // A bare word that happens to name a folder is more often a subcommand, as in `make test`.
  return mapPaths(command, home, ({ word, path, isCode, isFile }) =>
    (isCode || isFile || hasFolder(word)) && !kept.includes(word) ? path : word,
  );
}

function mapPaths(command: Command, home: string, change: (named: NamedPath) => string): Command {
  const buildsFirst = programsIn(command).length > 1;
  let cwd = home;
  return mapPlacedWords(command, (word, words, index) => {
    const from = cwd;
    const path = resolve(from, word);
    if (words[0] === 'cd' && index === 1) cwd = path;
    const { programs, scripts } = codeAmong(words, buildsFirst);
    const isProgram = programs.includes(index);
    if (isAbsolute(word) || (isProgram && !hasFolder(word))) return word;
    // On Windows ./main is main.exe.
    const stats = attempt(() => statSync((isProgram && findProgram(word, '', from)) || path));
    if (!stats) return word;
    const isCode = isProgram || scripts.includes(index);
    return change({ word, path, isCode, isFile: stats.isFile() });
  });
}
