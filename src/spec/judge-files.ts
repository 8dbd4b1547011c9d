// The files that a `judge` uses, as far as its command and its code name them. It is given these and no others, so one that is
// missed here makes it fail, and cannot change a verdict behind the back of the cache or be left out of an export.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { type Command, commandLine } from '../base/command.ts';
import { type NamedFile, readText } from '../base/disk/files.ts';
import { isInside, portablePath } from '../base/disk/paths.ts';
import { sizeInWords } from '../base/text/words.ts';
import { isSource } from '../languages/uses.ts';
import { filesBelow } from './given-files.ts';
import type { SpecReader } from './reader.ts';
import type { Judge, Keys } from './types.ts';

const MOST = { files: 2000, bytes: 256 * 2 ** 20, codeBytes: 2 ** 20 };
const WORD = /[\p{L}\p{N}_.@+/-]+/gu;
const QUOTED = /(?<=")[^"\n]{1,200}(?=")|(?<=')[^'\n]{1,200}(?=')/g;
const IMPORTS = /\b(?:import|from|require\w*)\b/;
const MODULE_ENDINGS = ['', '.py', '.js', '.rb', '.java', '.class'];
const NEVER_USED = /(?:^|\/)(?:__pycache__|\.git)(?:\/|$)/;

export function readJudge(command: Command, keys: Keys, reader: SpecReader): Judge {
  const home = dirname(reader.file);
  const named = (path: string) => ({ name: portablePath(home, path), path });
  const packages = (attempt(() => readdirSync(home)) ?? [])
    .map((name) => named(join(home, name)))
    .filter(holdsPackages);
  const isTaken = ({ name, path }: NamedFile) =>
    path !== reader.file && !NEVER_USED.test(name) && !packages.some((each) => isInside(each.path, path));

  const files = new Map<string, NamedFile>();
  const take = (names: readonly string[], folders: readonly string[], { mayBeFolder = true } = {}) => {
    for (const name of new Set(names.filter((each) => !isAbsolute(each)))) {
      for (const path of new Set(folders.map((folder) => resolve(folder, name)))) {
        const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
        const isMeant = stats?.isFile() || (stats && mayBeFolder && !folders.some((each) => isInside(path, each)));
        // An output folder changes with each grading, and so would the spec's hash.
        if (!isMeant || existsSync(join(path, '.nim')) || !isTaken(named(path)) || files.has(path)) continue;
        for (const file of filesBelow(named(path)).filter(isTaken)) files.set(file.path, file);
      }
    }
  };
  const line = commandLine(command);
  const words = [...wordsIn(line), ...(line.match(QUOTED) ?? [])];
  take([...words.flatMap(asModule), ...(words.includes('make') ? ['Makefile', 'makefile'] : [])], [home]);
  for (const file of files.values()) {
    if (files.size > MOST.files) break;
    const code = codeIn(file);
    const folders = [home, dirname(file.path)];
    const loading = code.split('\n').filter((each) => file.name.endsWith('.java') || IMPORTS.test(each));
    // A bare word of a program is seldom meant for the folder of that name.
    take(wordsIn(code), folders, { mayBeFolder: false });
    take([...wordsIn(code).filter((word) => word.includes('/')), ...(code.match(QUOTED) ?? [])], folders);
    take(wordsIn(loading.join('\n')).flatMap(asModule), folders);
  }

  const all = [...files.values()];
  if (all.length > MOST.files || all.reduce((sum, { path }) => sum + statSync(path).size, 0) > MOST.bytes) {
    reader.report(
      keys,
      `This judge names more than ${MOST.files} files or ${sizeInWords(MOST.bytes)}, which would be copied for each run. Move what it does not need out of the folders that it names.`,
    );
  }
  const depth = Math.max(0, ...all.map(({ name }) => name.split('/').filter((part) => part === '..').length));
  return { command, files: all, packages, folder: depth > 0 ? home.split(sep).slice(-depth).join('/') : '.' };
}

/** `$here/check` names `check`, and a full stop may end a sentence. */
function wordsIn(text: string): string[] {
  const words = text.replace(/\$\{?\w+\}?"?\/|[)}]"?\//g, ' ./').match(WORD) ?? [];
  return [...new Set(words)].filter((word) => word.length <= 200);
}

function asModule(word: string): string[] {
  const [top = ''] = word.includes('/') ? [word] : word.split('.').filter(Boolean);
  return [word, ...MODULE_ENDINGS.map((ending) => top + ending)];
}

/** Empty for data, and for a compiled program. */
function codeIn({ name, path }: NamedFile): string {
  const mayBeCode = isSource(name) || !basename(name).includes('.') || /\.(?:pl|awk|php|r|lua|go|rs|mk)$/i.test(name);
  const text = mayBeCode ? (attempt(() => readText(path, MOST.codeBytes)) ?? '') : '';
  return text.includes('\0') ? '' : text;
}

function holdsPackages({ name, path }: NamedFile): boolean {
  return name === 'node_modules' || existsSync(join(path, 'pyvenv.cfg'));
}
