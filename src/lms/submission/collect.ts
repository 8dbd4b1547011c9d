// A submission → the files to run, or the reason that there are none.
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { isAskedFor, isGlob } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { hashFile } from '../../base/hash.ts';
import { type FileNotice, listing } from '../../notices/about-files.ts';
import type { NoFile } from '../../notices/about-work.ts';
import { below } from '../download/entry.ts';
import { earlierNames, type Located, locate } from './locate.ts';
import type { Submission } from './submission.ts';
import { type Unpacked, unpack } from './unpack.ts';

type Problem = { code: 'undecided' | 'misnamed-file' | 'missing-file'; facts: NoFile };

export interface Collected {
  /** To run or, with a `problem`, as they were handed in. */
  files: NamedFile[];
  notices: FileNotice[];
  problem?: Problem;
  /** Required files that are not there, though others are and can be run. */
  absent?: { names: string[]; problem: Problem };
}

interface CollectOptions {
  required: readonly string[];
  /** The spec's commands for a submission, as text. They show which folders and binaries are meant to be there. */
  commands: { build: string | undefined; run: string };
  /** The names of files that the teacher has picked. */
  chosen: readonly string[];
  spare(): string;
}

/** `handedIn` is all of the latest attempt, whatever is required or chosen. `earlier` is empty unless it was needed. */
export async function collect(
  submission: Submission,
  options: CollectOptions,
): Promise<Collected & { handedIn: NamedFile[]; earlier: NamedFile[] }> {
  const { required, chosen, spare } = options;
  const latest = await unpack(submission.entries, spare, required);
  const find = (files: NamedFile[], picks = chosen) =>
    locate(files, { required, chosen: picks, contentOf: ({ path }) => hashFile(path) });

  const attempts = new Set(submission.earlier.map(({ name }) => name.split('/')[0])).size;
  const notices = [...latest.notices];
  if (submission.commit) notices.unshift({ code: 'took-commit', facts: { commit: submission.commit } });
  if (attempts > 0) notices.unshift({ code: 'latest-attempt', facts: { attempts: attempts + 1 } });

  const [only, ...others] = latest.files;
  const standsAlone =
    submission.naming === 'file' &&
    only &&
    others.length === 0 &&
    !only.name.includes('/') &&
    latest.unopened.length === 0;
  let located = find(latest.files, standsAlone ? [only.name] : chosen);
  const lacking = absentFrom(located);
  const needsEarlier = attempts > 0 && (lacking.length > 0 || chosen.length > 0);
  const earlier = needsEarlier ? (await unpack(submission.earlier, spare, required)).files : [];
  const all = [...latest.files, ...earlier];
  const unpacked = { handedIn: latest.files, earlier, notices };
  const undecided = (facts: NoFile) => ({ ...unpacked, files: all, problem: { code: 'undecided' as const, facts } });

  const wanted = needsEarlier ? lacking.find((name) => !absentFrom(find(all)).includes(name)) : undefined;
  if (earlier.some(({ name }) => chosen.includes(name))) located = find(all);
  else if (wanted) return undecided({ why: 'only-earlier', wanted, candidates: likely(earlier, wanted) });
  const unknown = chosen.find((pick) => !all.some(({ name }) => name === pick));
  if (unknown !== undefined) {
    return undecided({ why: 'unknown-choice', wanted: unknown, candidates: likely(all, required[0] ?? '') });
  }
  if (located.kind === 'found' && located.files.length === 0) located = { kind: 'missing', wanted: 'file' };
  if (located.kind !== 'found') return { ...unpacked, files: latest.files, problem: problemOf(located, latest) };

  const { files, absent: names } = located;
  const isTaken = ({ path }: NamedFile) => files.some((file) => file.path === path && isAskedFor(file.name, required));
  const [problem] = names
    .map((name) => problemOf({ kind: 'missing', wanted: name }, latest, isTaken))
    .sort((a, b) => b.facts.candidates.length - a.facts.candidates.length);
  if (problem?.code === 'undecided') return { ...unpacked, files: latest.files, problem };
  notices.push(...latest.unopened, ...located.notices);
  notices.push(...names.map((file) => ({ code: 'file-absent' as const, facts: { file } })));
  const collected = { ...unpacked, files, absent: problem && { names, problem } };
  if (required.length === 0) unwrap(collected, options);
  if (submission.naming === 'numbered') unnumber(collected, options);
  if (options.commands.build !== undefined) dropBinaries(collected, required);
  return collected;
}

function absentFrom(located: Located): string[] {
  if (located.kind === 'ambiguous') return [];
  return located.kind === 'missing' ? [located.wanted] : located.absent;
}

function problemOf(
  located: Exclude<Located, { kind: 'found' }>,
  { files, unopened }: Unpacked,
  isTaken = (_: NamedFile) => false,
): Problem {
  const { wanted } = located;
  if (located.kind === 'ambiguous') {
    const rivals = listing(located.candidates);
    return { code: 'undecided', facts: { why: 'ambiguous', wanted, rivals, candidates: rivals.names } };
  }
  const candidates = likely(
    files.filter((file) => !isTaken(file)),
    wanted,
  );
  const facts: NoFile = { why: 'absent', wanted, candidates, held: listing(files), unopened: unopened.slice(0, 3) };
  // Work that we could not get at is not work that is missing.
  if (unopened.some(({ code, facts }) => code !== 'bad-zip' || !facts.damaged)) return { code: 'undecided', facts };
  return { code: candidates.length > 0 ? 'misnamed-file' : 'missing-file', facts };
}

function likely(files: NamedFile[], wanted: string): string[] {
  const endingOf = (name: string) => posix.extname(scriptName(name)).toLowerCase();
  return listing(files.filter(({ name }) => endingOf(name) === endingOf(wanted))).names;
}

/** With no required file to go by, a lone folder is a wrapper unless a command names it. */
function unwrap(collected: Collected, { commands }: CollectOptions): void {
  for (;;) {
    const folder = collected.files[0]?.name.split('/')[0] ?? '';
    const inside = below(folder, collected.files);
    const words = wordsIn(commands).flatMap((word) => word.split('.'));
    if (inside.length < collected.files.length || words.includes(folder)) return;
    collected.files = inside;
    collected.notices.push({ code: 'took-folder', facts: { folder } });
  }
}

/** The LMS numbers any name that a student has used before. One of a series, or one that the code mentions, is their own. */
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
    collected.notices.push({ code: 'unnumbered', facts: { file: file.name, as: name } });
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
  if (binaries.length > 0) collected.notices.push({ code: 'binaries-left-out', facts: listing(binaries) });
}

function isCompiled(path: string): boolean {
  const magic = Buffer.alloc(4);
  const descriptor = openSync(path, 'r');
  readSync(descriptor, magic);
  closeSync(descriptor);
  // ELF, Mach-O, a Java class or fat Mach-O, and Windows.
  return ['7f454c46', 'cffaedfe', 'cafebabe', '4d5a9000'].includes(magic.toString('hex'));
}
