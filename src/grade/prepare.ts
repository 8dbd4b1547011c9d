// What was handed in → our own copy of the files to run, and a record of all that we did to them.

import { posix } from 'node:path';
import { commandLine } from '../base/command.ts';
import { nameKey } from '../base/disk/file-names.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { isAskedFor } from '../base/disk/globs.ts';
import { isNotebookName, scriptName, twinName } from '../base/disk/notebook-names.ts';
import { hashFile, hashValue } from '../base/hash.ts';
import { once } from '../base/once.ts';
import type { Handling } from '../judge/doubts.ts';
import { isCompiledApart, isSource, sourceText, usedFiles } from '../languages/uses.ts';
import { type Collected, collect } from '../lms/submission/collect.ts';
import { earlierNames } from '../lms/submission/locate.ts';
import { type NotebookRules, type UnreadableNotebook, withScripts } from '../lms/submission/notebooks.ts';
import { makePortable } from '../lms/submission/portable.ts';
import { withStorableNames } from '../lms/submission/storable.ts';
import type { Submission } from '../lms/submission/submission.ts';
import type { Spec, SubmissionRules } from '../spec/types.ts';
import { providedSources } from './assignment.ts';
import { commandsOf, type Grader } from './grader.ts';
import { snapshot } from './snapshot.ts';

export interface Prepared extends Collected {
  /** Of the files to run, under their names. */
  hash: string;
  /** Of the contents of what was handed in, so it stays when the teacher picks a file. */
  version: string;
  handling: Handling;
  /** The notebooks that cannot be run. */
  unreadable?: UnreadableNotebook[];
}

export async function prepare({ rules, spec }: Grader, submission: Submission, spare: () => string): Promise<Prepared> {
  const { handedIn, earlier, ...collected } = await collectFor(rules, submission, spare);
  const handling: Handling = { changed: [], moved: [] };
  if (collected.problem) return { ...collected, hash: '', version: versionOf(handedIn, new Map()), handling };

  const originals = new Map(handedIn.map(({ path, name }) => [path, name]));
  // The folder of an earlier attempt is ours, and no part of the student's name for a file.
  for (const { path, name } of earlier) originals.set(path, name.slice(name.indexOf('/') + 1));
  const isOnlyUnwrapped = wasOnlyUnwrapped(collected.files, handedIn, originals);
  const aliases: NamedFile[] = [];
  for (const { name, path } of collected.files) {
    const original = withEndingOf(name, originals.get(path) ?? name);
    if (original === name || !(isSource(name) || isAskedFor(name, rules.files))) continue;
    const ownName = posix.join(posix.dirname(name), posix.basename(original));
    const isLmsName =
      submission.naming === 'file' || (submission.naming === 'numbered' && earlierNames(ownName).includes(name));
    const list = ownName === name || isLmsName ? handling.moved : handling.changed;
    // The name was no guess of ours, and there is no other file that could know this one by it.
    const isHarmless = isLmsName && handedIn.length === 1 && ownName !== name && runsAlike(original, name);
    if (!isHarmless && !isOnlyUnwrapped)
      list.push({ code: 'ran-as', facts: { file: originals.get(path) ?? name, as: name } });
    const isFree = !collected.files.some((file) => nameKey(file.name) === nameKey(ownName));
    // Two copies would both be compiled, and clash.
    if (isFree && !isCompiledApart(name)) aliases.push({ name: ownName, path });
  }
  // The student's other files may know a renamed one by its own name.
  const isUsed = (alias: NamedFile) =>
    usedFiles(
      collected.files.filter(({ path }) => path !== alias.path),
      [alias],
    ).length > 0;
  const storable = withStorableNames([...collected.files, ...aliases.filter(isUsed)], rules.files);
  const copies = snapshot(storable.files, spare);
  const contents = copies.map(({ path }) => hashFile(path));
  const version = versionOf(handedIn, new Map(storable.files.map(({ path }, index) => [path, contents[index]])));
  const ownNames = new Map(copies.map((copy, index) => [copy, originals.get(storable.files[index]?.path ?? '')]));
  const { files, unreadable } = withScripts(
    copies,
    notebookRules(spec),
    spare,
    (copy) => ownNames.get(copy) ?? copy.name,
  );
  // Which of a notebook and a script is the work is our guess.
  const isTwin = ({ file, wanted }: { file: string; wanted: string }) =>
    isNotebookName(file) !== isNotebookName(wanted);
  handling.changed.push(...collected.notices.filter((each) => each.code === 'passed-over' && isTwin(each.facts)));

  const givenJava = spec.cases.flatMap((each) => each.files).filter(({ name }) => name.endsWith('.java'));
  const specText = [...commandsOf(spec).map(commandLine), ...[...new Set(givenJava)].map(sourceText)].join('\n');
  const rewrites = [...storable.notices, ...makePortable(files, specText)];
  handling.moved.push(...rewrites);
  // The contents were hashed before they were rewritten, and these facts say how they were.
  const scripts = files
    .filter(({ path }) => !copies.some((copy) => copy.path === path))
    .map(({ path }) => hashFile(path));
  const hash = hashValue([copies.map(({ name }, index) => `${name}\0${contents[index]}`).sort(), rewrites, ...scripts]);
  return { ...collected, files, notices: [...collected.notices, ...rewrites], hash, version, handling, unreadable };
}

/** To take a notebook for a script, or a script for a notebook, is not to rename it. */
function withEndingOf(name: string, original: string): string {
  return posix.extname(twinName(original)) === posix.extname(name) ? twinName(original) : original;
}

export const notebookRules = once((spec: Spec): NotebookRules => {
  const { submission, cases } = spec;
  const commands = submission ? commandsOf(spec).map(commandLine) : [];
  const words = cases.flatMap((each) => [scriptName(each.module ?? ''), ...each.args]);
  const tests = providedSources(spec).map(({ text }) => text);
  return { required: submission?.files ?? [], commands: [...commands, ...words, ...tests].join('\n') };
});

/** All of it came out of one folder, of which no source speaks, so the program cannot tell the difference. */
function wasOnlyUnwrapped(
  files: readonly NamedFile[],
  handedIn: readonly NamedFile[],
  originals: ReadonlyMap<string, string>,
): boolean {
  const folderOf = ({ name, path }: NamedFile) => {
    const original = withEndingOf(name, originals.get(path) ?? '');
    return original.endsWith(`/${name}`) ? original.slice(0, -name.length - 1) : undefined;
  };
  const [folder, ...others] = new Set(files.map(folderOf));
  if (folder === undefined || others.length > 0 || files.length !== handedIn.length) return false;
  const signs = [
    '../',
    '..\\',
    ...folder.split('/').flatMap((part) => [`${part}/`, `${part}\\`, `from ${part}`, `import ${part}`]),
  ];
  return !files.some((file) => isSource(file.name) && signs.some((sign) => sourceText(file).includes(sign)));
}

/** A file's ending decides its language, and in Java its name must be its class's. */
function runsAlike(original: string, name: string): boolean {
  return posix.extname(original) === posix.extname(name) && !name.endsWith('.java');
}

export function collectFor({ files, build, run }: SubmissionRules, submission: Submission, spare: () => string) {
  const commands = { build: build && commandLine(build), run: commandLine(run) };
  return collect(submission, { required: files, commands, chosen: submission.chosen ?? [], spare });
}

/** `hashes` are those that are known already, by path. */
function versionOf(handedIn: readonly NamedFile[], hashes: ReadonlyMap<string, string | undefined>): string {
  return hashValue(handedIn.map(({ path }) => hashes.get(path) ?? hashFile(path)).sort());
}
