import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { commandLine } from '../../base/command.ts';
import { filesNear, isFolder, type NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { isSource } from '../../languages/uses.ts';
import { filesBelow } from '../given-files.ts';
import type { Spec, SubmissionRules } from '../types.ts';

export interface ReferenceFile extends NamedFile {
  /** It stands for a student's own work. Any other may be one that they are given. */
  isAnswer: boolean;
}

/** The files of the spec's reference, as far as the spec shows them. */
export function referenceFiles({ solution, program, file }: Spec, rules: SubmissionRules): ReferenceFile[] {
  const run = tokensOf(commandLine(rules.run));
  const isAnswer = (name: string) =>
    rules.files.map(scriptName).includes(scriptName(name)) ||
    (isAskedFor(scriptName(name), rules.files) && run.map(scriptName).includes(scriptName(name)));
  if (solution && !isFolder(solution)) return [{ name: basename(solution), path: solution, isAnswer: true }];
  if (solution)
    return filesBelow({ name: '', path: solution }).map((each) => ({ ...each, isAnswer: isAnswer(each.name) }));
  const paths = tokensOf(commandLine(program ?? []))
    .filter((word) => !word.startsWith('/') || isSource(word))
    .map((word) => resolve(dirname(file), word))
    .filter((path) => existsSync(path));
  // A driver that starts students' work too is not the reference's own.
  const isOwn = (name: string) =>
    isAnswer(name) || ![...run, ...tokensOf(commandLine(rules.build ?? []))].includes(name);
  const named = paths
    .filter((path) => isSource(path) && isOwn(basename(path)))
    .map((path) => ({ name: basename(path), path }));
  const folders = new Set(paths.map((path) => (isFolder(path) ? path : dirname(path))));
  const asked = [...folders].flatMap(filesNear).filter(({ name }) => isAnswer(name));
  return [...named, ...asked].map((each) => ({ ...each, isAnswer: true }));
}

/** The words of a command line, each without a leading `./`. */
export function tokensOf(line: string): string[] {
  return (line.match(/[^\s'";&|()<>=:,]+/g) ?? []).map((word) => word.replace(/^\.\/(?=.)/, ''));
}
