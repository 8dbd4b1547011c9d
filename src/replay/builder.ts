// Runs the steps of a harness that builds a program file by file.

import { posix } from 'node:path';
import type { NamedFile } from '../base/disk/files.ts';
import { isAskedFor } from '../base/disk/globs.ts';
import { runnerFiles } from '../base/runners.ts';
import { type Builder, type Built, CLAIM, HARNESS_FOLDER, type Harness, type Step } from '../languages/call-adapter.ts';
import type { Host } from '../run/host.ts';
import type { Launcher } from '../run/launcher.ts';
import { keepFolder } from '../run/left-files.ts';
import { isSuccess, toolRequest } from '../run/types.ts';
import type { Case, SubmissionRules } from '../spec/types.ts';
import { asFiles } from './execute.ts';
import { isRequired } from './guards/left-out.ts';

/** The cases of one submission share what was built. A builder's `errors` are our own failures. */
export function builders(
  rules: SubmissionRules,
  words: readonly string[],
  host: Host,
  launcher: Launcher,
  newFolder: () => string,
): (testCase: Case, own: NamedFile[]) => Builder & { errors: string[] } {
  const done = new Map<string, Promise<Built & { error: string | undefined }>>();
  const run = async ({ build, isOurs }: Step, folder: NamedFile[]) => {
    const collect = (left: string) =>
      keepFolder(`${left}/${HARNESS_FOLDER}`, newFolder())
        .map(({ name, path }) => ({ name: `${HARNESS_FOLDER}/${name}`, path }))
        .filter(({ name }) => !folder.some((file) => file.name === name));
    const request = { ...toolRequest(build, folder), collect: isOurs ? undefined : collect };
    const { ending, transcript, stderr = '', left = [] } = await host.run<NamedFile[]>(request, launcher);
    const [failed, log] = [!isSuccess(ending), transcript + stderr];
    const ours = failed && isOurs ? `${build[0]} failed (${ending.kind}): ${stderr.slice(0, 300)}` : undefined;
    return { failed, log, made: left, error: ending.kind === 'error' ? ending.reason : ours };
  };
  return (testCase, own) => {
    const errors: string[] = [];
    const tool = async (step: Step) => {
      // The folder must be there for a compiler to write to.
      const ours = filesOf({ ...step, files: { [`${HARNESS_FOLDER}/.keep`]: '', ...step.files } }, host);
      const folder = [...(step.isOurs ? [] : own), ...ours, ...(step.inputs ?? [])];
      const key = JSON.stringify([folder, step.build]);
      const result = done.get(key) ?? run(step, folder);
      done.set(key, result);
      const { error, ...built } = await result;
      if (error) errors.push(error);
      return built;
    };
    return { errors, tool, claimOf: (name) => claimOf(name, testCase, rules, words) };
  };
}

export function filesOf({ runners, files }: Pick<Harness, 'runners' | 'files'>, host: Host): NamedFile[] {
  return asFiles({ ...runnerFiles(runners, HARNESS_FOLDER), ...files }, host);
}

function claimOf(name: string, { files, module = '' }: Case, rules: SubmissionRules, words: readonly string[]): number {
  if (files.some((given) => given.name === name)) return CLAIM.given;
  if ([...rules.files, ...words].some((each) => posix.normalize(each) === name)) return CLAIM.named;
  if (isRequired(name, rules)) return CLAIM.fitsPattern;
  const isBeside = posix.dirname(name) === posix.dirname(module) || isAskedFor(name, rules.files);
  return isBeside ? CLAIM.beside : CLAIM.elsewhere;
}
