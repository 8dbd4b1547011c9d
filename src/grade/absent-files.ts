// A student who hands in only some of the required files loses only the cases that need the others.

import { posix } from 'node:path';
import { commandLine } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { isGlob } from '../base/disk/globs.ts';
import { scriptName } from '../base/disk/notebook-names.ts';
import { lastWords, neverRan } from '../judge/outcome.ts';
import { isCompiledApart } from '../languages/uses.ts';
import type { Outcome } from '../results/types.ts';
import { type Case, runsOf, type SubmissionRules } from '../spec/types.ts';

/** Empty files, so that a build which lists them all still makes what needs none of them. */
export function standInsFor(absent: readonly string[], empty: () => string): NamedFile[] {
  return absent
    .filter((name) => !isGlob(name) && isCompiledApart(name))
    .map((name) => ({ name, path: empty(), isStandIn: true }));
}

/** The outcome of a case, given those files are `absent`. */
export async function withoutFiles(
  absent: readonly string[],
  testCase: Case,
  rules: SubmissionRules,
  run: () => Promise<Outcome>,
): Promise<Outcome> {
  const names = absent.filter((name) => !isGlob(name) && !testCase.files.some((file) => file.name === name));
  if (names.length === 0) return run();
  const lacking = (name: string) => neverRan('missing-file', `There is no ${name}, which this case needs.`);
  // A script that is not there ends with a status and prints nothing, and some cases ask for no more.
  const commands = testCase.kind === 'calls' || testCase.kind === 'tests' ? [] : runsOf(testCase);
  const words = commands
    .flatMap((each) => commandLine(each.run ?? rules.run).split(/[\s'";|&<>]+/))
    .map(posix.normalize);
  const named = names.find((name) => words.map(scriptName).includes(scriptName(name)) && !isCompiledApart(name));
  if (named) return lacking(named);

  const outcome = await run();
  const { verdict, parts = [] } = outcome;
  if ((verdict !== 'crashed' && verdict !== 'build-failed') || parts.some(({ passed }) => passed)) return outcome;
  const said = new Set(lastWords(outcome).match(/[\w-]+/g));
  const mentioned = names.find((name) => said.has(posix.parse(name).name));
  return mentioned ? { ...outcome, ...lacking(mentioned), log: outcome.log } : outcome;
}
