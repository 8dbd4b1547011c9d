// A submission → the files to run, or the reason that there are none.
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { isGlob } from '../../base/disk/globs.ts';
import { hashFile } from '../../base/hash.ts';
import { quote } from '../../base/text/visible.ts';
import { firstFew, listOf, plural } from '../../base/text/words.ts';
import { below } from '../download/entry.ts';
import { earlierNames, type Located, locate } from './locate.ts';
import type { Submission } from './submission.ts';
import { type Unpacked, unpack } from './unpack.ts';

export interface Collected {
  /** To run or, with a `problem`, as they were handed in. */
  files: NamedFile[];
  guesses: string[];
  problem?: { verdict: 'missing-file' | 'undecided'; message: string; candidates: string[]; missingFile?: string };
}

interface CollectOptions {
  required: readonly string[];
  /** The spec's commands for a submission, as text. They show which folders and binaries are meant to be there. */
  commands: { build: string | undefined; run: string };
  /** The names of files that the teacher has picked. */
  chosen: readonly string[];
  spare(): string;
}

const MAX_LISTED = 12;

/** `handedIn` is all of the latest attempt, whatever is required or chosen. */
export async function collect(
  submission: Submission,
  options: CollectOptions,
): Promise<Collected & { handedIn: NamedFile[] }> {
  const latest = await unpack(submission.entries, options.spare, options.required);
  return { ...(await choose(submission, latest, options)), handedIn: latest.files };
}

async function choose(submission: Submission, latest: Unpacked, options: CollectOptions): Promise<Collected> {
  const { required, chosen, spare } = options;
  const find = (files: NamedFile[], picks = chosen) =>
    locate(files, { required, chosen: picks, contentOf: ({ path }) => hashFile(path) });

  const attempts = new Set(submission.earlier.map(({ name }) => name.split('/')[0])).size;
  const guesses = [...(attempts > 0 ? [`Took the latest of ${attempts + 1} attempts.`] : []), ...latest.guesses];

  const [only, ...others] = latest.files;
  const standsAlone =
    submission.naming === 'file' &&
    only &&
    others.length === 0 &&
    !only.name.includes('/') &&
    latest.unopened.length === 0;
  let located = find(latest.files, standsAlone ? [only.name] : chosen);
  let all = latest.files;
  if (attempts > 0 && (located.kind === 'missing' || chosen.length > 0)) {
    const earlier = (await unpack(submission.earlier, spare, required)).files;
    all = [...all, ...earlier];
    const withEarlier = find(all);
    if (earlier.some(({ name }) => chosen.includes(name))) located = withEarlier;
    else if (located.kind === 'missing' && withEarlier.kind !== 'missing') {
      const message = `The latest attempt has no ${located.wanted}, but an earlier one has.`;
      return {
        files: all,
        guesses,
        problem: { verdict: 'undecided', message, candidates: likely(earlier, located.wanted) },
      };
    }
  }
  const unknown = chosen.find((pick) => !all.some(({ name }) => name === pick));
  if (unknown !== undefined) {
    const message = `The chosen file ${quote(unknown)} is not in this submission.`;
    return {
      files: all,
      guesses,
      problem: { verdict: 'undecided', message, candidates: likely(all, required[0] ?? '') },
    };
  }
  if (located.kind === 'found' && located.files.length === 0) located = { kind: 'missing', wanted: 'file' };
  if (located.kind !== 'found') return { files: latest.files, guesses, problem: problemOf(located, latest) };

  const collected: Collected = {
    files: located.files,
    guesses: [...guesses, ...latest.unopened.map(({ message }) => message), ...located.guesses],
  };
  if (required.length === 0) unwrap(collected, options);
  if (submission.naming === 'canvas') unnumber(collected, options);
  if (options.commands.build !== undefined) dropBinaries(collected, required);
  return collected;
}

function problemOf(located: Exclude<Located, { kind: 'found' }>, { files, unopened }: Unpacked): Collected['problem'] {
  if (located.kind === 'ambiguous') {
    const message = `${plural(located.candidates.length, 'different file')} could be ${located.wanted}: ${listNames(located.candidates)}.`;
    return { verdict: 'undecided', message, candidates: located.candidates.slice(0, MAX_LISTED) };
  }
  const there = files.length > 0 ? [`The submission holds ${listNames(files.map(({ name }) => name))}.`] : [];
  if (files.length + unopened.length === 0) there.push('The submission is empty.');
  const message = [
    `There is no ${located.wanted}.`,
    ...there,
    ...unopened.slice(0, 3).map((each) => each.message),
  ].join(' ');
  // Work that we could not get at is not work that is missing.
  const verdict = unopened.some(({ damaged }) => !damaged) ? 'undecided' : 'missing-file';
  return { verdict, message, candidates: likely(files, located.wanted), missingFile: located.wanted };
}

function listNames(names: string[]): string {
  const shown = firstFew(names.map(quote), MAX_LISTED, (count) => `${count} more`);
  return listOf(shown, 'and');
}

function likely(files: NamedFile[], wanted: string): string[] {
  const names = files
    .map(({ name }) => name)
    .filter((name) => posix.extname(name).toLowerCase() === posix.extname(wanted).toLowerCase());
  return names.slice(0, MAX_LISTED);
}

/** With no required file to go by, a lone folder is a wrapper unless a command names it. */
function unwrap(collected: Collected, { commands }: CollectOptions): void {
  for (;;) {
    const folder = collected.files[0]?.name.split('/')[0] ?? '';
    const inside = below(folder, collected.files);
    const words = wordsIn(commands).flatMap((word) => word.split('.'));
    if (inside.length < collected.files.length || words.includes(folder)) return;
    collected.files = inside;
    collected.guesses.push(`Took the files in ${quote(folder)}.`);
  }
}

/** Canvas numbers any name that a student has used before. One of a series, or one that the code mentions, is their own. */
function unnumber(collected: Collected, { required, commands }: CollectOptions): void {
  const { files } = collected;
  const named = [...required, ...wordsIn(commands)];
  collected.files = files.map((file) => {
    const versions = earlierNames(file.name);
    const asked = versions.find((version) => named.includes(version));
    const name = asked ?? versions[1] ?? file.name;
    if (name === file.name || name.includes('/')) return file;
    const others = files.filter((other) => other !== file);
    const mentions = ({ path }: NamedFile) =>
      !asked && statSync(path).size < 2 ** 20 && readFileSync(path).includes(posix.parse(file.name).name);
    if (others.some((other) => earlierNames(other.name).includes(name) || mentions(other))) return file;
    collected.guesses.push(`Took ${quote(file.name)} as ${quote(name)}.`);
    return { ...file, name };
  });
}

function wordsIn({ build = '', run }: CollectOptions['commands']): string[] {
  return `${build} ${run}`.split(/[\s/'"]/);
}

/** `make` would take a binary from the student's own machine as up to date, and it may not run on this one. */
function dropBinaries(collected: Collected, required: readonly string[]): void {
  const isWanted = (name: string) =>
    required.some((each) => (isGlob(each) ? posix.extname(each) === posix.extname(name) : each === name));
  const binaries = collected.files.filter(({ name, path }) => !isWanted(name) && isCompiled(path));
  collected.files = collected.files.filter((file) => !binaries.includes(file));
  if (binaries.length > 0) {
    collected.guesses.push(
      `Left out compiled files, to build them afresh: ${listNames(binaries.map(({ name }) => name))}.`,
    );
  }
}

function isCompiled(path: string): boolean {
  const magic = Buffer.alloc(4);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, magic);
  closeSync(descriptor);
  // ELF, Mach-O, a Java class or fat Mach-O, and Windows.
  return ['7f454c46', 'cffaedfe', 'cafebabe', '4d5a9000'].includes(magic.toString('hex'));
}
