import { join, posix } from 'node:path';
import { type Command, commandLine, withArguments } from '../base/command.ts';
import { isInside } from '../base/disk/paths.ts';
import type { Notice } from '../notices/notice.ts';
import { pathsIn } from '../run/command/paths.ts';
import { type Case, runsOf } from '../spec/types.ts';
import { leftNames } from './execute.ts';
import { pageRulesOf } from './pages.ts';
import { needsFreshFolder } from './program.ts';

/** For a case that has failed: what its arguments name in `folder`, and its fresh folder was not given. */
export function unlistedArguments(testCase: Case, program: Command | undefined, folder: string): Notice[] {
  if (!needsFreshFolder(testCase) || pageRulesOf(testCase)?.isApart) return [];
  const runs = runsOf(testCase);
  const bringsFiles = (run: Command) =>
    commandLine(run)
      .replace(/PATH=\S+/g, '')
      .includes('NIM_SPEC_DIR');
  if (runs.some(({ run = [] }) => bringsFiles(run))) return [];
  const local = [...testCase.files.map(({ name }) => name), ...[testCase, ...runs].flatMap(leftNames)];
  const words = runs
    .flatMap(({ run = program ?? [], args }) => pathsIn(withArguments(run, args), folder))
    .filter(({ word, path, isCode, isFile }) => {
      const isGiven = local.some((name) => isInside(path, join(folder, name)) && !isInside(path, folder));
      return !isCode && !isGiven && (isFile || posix.normalize(word).includes('/'));
    })
    .map(({ word }) => word);
  const facts = { name: testCase.name, words: [...new Set(words)], isPage: testCase.page !== undefined };
  return words.length > 0 ? [{ code: 'unlisted-argument', facts }] : [];
}
