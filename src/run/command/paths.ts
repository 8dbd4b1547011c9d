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
 * may be a pattern, or name a file that is to be made or changed. What earlier steps made in `current` comes first.
 */
export function withOwnPrograms(
  command: Command,
  home: string,
  localNames: readonly string[],
  placeOf: (path: string) => string,
  current?: string,
): Command {
  const local = localNames.map((name) => resolve(home, name));
  const isMade = (path: string) => {
    const name = relative(home, path);
    // All that is in a folder of theirs is theirs.
    return current !== undefined && existsSync(join(current, isInside(home, path) ? (name.split(sep)[0] ?? '') : name));
  };
  const isLocal = (path: string) =>
    isMade(path) ||
    local.some((each) => each !== home && (isInside(each, path) || (isInside(path, each) && !isInside(path, home))));
  return mapPaths(command, home, ({ word, path, isCode }) => (isCode && !isLocal(path) ? placeOf(path) : word));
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
