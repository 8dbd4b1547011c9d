// The files that students began from.

import { basename } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { isFolder, readText } from '../base/disk/files.ts';
import { isNotebookName } from '../base/disk/notebook-names.ts';
import { isInside } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import type { StarterFile } from '../checks/starter.ts';
import { asScript, MAX_NOTEBOOK_BYTES, scriptFrom } from '../languages/python/notebook/convert.ts';
import { whyUnreadable } from '../notices/about-notebooks.ts';
import { readTextFile } from './case-files.ts';
import { filesBelow } from './given-files.ts';
import type { SpecReader } from './reader.ts';
import { type Case, doctestFileOf, type Keys, type Spec, textFilesOf } from './types.ts';

const MAX_BYTES_IN_FOLDER = 2 ** 20;
const NOT_WRITTEN = /(?:^|\/)(?:\.|(?:node_modules|__pycache__|nim-results)\/)/;

/** As checks read them, so a notebook gives its script. */
export function starterFiles(spec: Pick<Spec, 'starter'>): StarterFile[] {
  return startersAsGiven(spec).map(asScript);
}

export function startersAsGiven({ starter }: Pick<Spec, 'starter'>): StarterFile[] {
  return [starter ?? []].flat();
}

/** One file stands alone, as the hash of a spec has always had it. */
export function readStarter(
  written: readonly string[],
  { cases, solution }: Pick<Spec, 'cases' | 'solution'>,
  reader: SpecReader,
): Spec['starter'] {
  const files = written.flatMap((entry, index) => {
    const keys = written.length > 1 ? ['starter', index] : ['starter'];
    const path = reader.path(entry, keys);
    if (path === undefined) return [];
    if (!isFolder(path)) {
      return {
        name: basename(entry),
        text: reader.read(entry, keys, isNotebookName(entry) ? readNotebook : readTextFile)?.text ?? '',
      };
    }
    const secret = [reader.file, solution].find((each) => each !== undefined && isInside(path, each));
    if (secret === undefined) return readFolder(path, keptBack(cases), keys, reader);
    const what = secret === solution ? 'the solution' : 'the spec';
    reader.report(
      keys,
      `This folder holds ${what}, and the starter goes to students. Name their files, or a folder of just those.`,
    );
    return [];
  });
  // A kit has no folders of starters, and must give the same spec.
  const named = files.map(({ name, text }) => ({ name: basename(name), text }));
  return named.length > 1 ? named : named[0];
}

function readNotebook(path: string): { text: string } {
  const text = readText(path, MAX_NOTEBOOK_BYTES);
  const script = scriptFrom(basename(path), text);
  if (typeof script !== 'string' && script.why !== 'language')
    throw new UserError(whyUnreadable({ ...script, file: basename(path) }));
  return { text };
}

/** Only text has lines. */
function readFolder(path: string, passedOver: ReadonlySet<string>, keys: Keys, reader: SpecReader): StarterFile[] {
  const files = filesBelow({ name: '', path })
    .filter((file) => !NOT_WRITTEN.test(file.name) && !passedOver.has(file.path))
    .map((file) => ({
      name: file.name,
      text:
        attempt(() => readText(file.path, isNotebookName(file.name) ? MAX_NOTEBOOK_BYTES : MAX_BYTES_IN_FOLDER)) ??
        '\0',
    }))
    .filter(({ text }) => !text.includes('\0'));
  if (files.length === 0)
    reader.report(keys, 'This folder holds no text file. Name the files that students began from.');
  return files;
}

/** What only hidden cases have must not reach a kit by way of the starter's folder. */
function keptBack(cases: readonly Case[]): Set<string> {
  const pathsOf = (hidden: boolean) =>
    cases
      .filter((each) => each.hidden === hidden)
      .flatMap((each) => [...(doctestFileOf(each) ? [] : textFilesOf(each)), ...each.files.map(({ path }) => path)]);
  const shown = new Set(pathsOf(false));
  return new Set(pathsOf(true).filter((path) => !shown.has(path)));
}
