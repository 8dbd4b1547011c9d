// The sentences about how a submission's files were found and made ready.

import { quote } from '../base/text/visible.ts';
import { listOf } from '../base/text/words.ts';
import { about } from './topics.ts';

type File = { file: string };
type Renaming = { file: string; as: string };

/** The first few of `count` names, since a submission may hold thousands. */
export type Listing = { names: string[]; count: number };

/** How source was saved again. `encoding` is the one that it had, and `javaPackage` the one whose line was left out. */
export type Rewrite = {
  encoding?: string;
  byteOrderMark?: true;
  lineEnds?: true;
  javaPackage?: string;
  includes?: true;
};

const MAX_LISTED = 12;

const ROWS = {
  'latest-attempt': ({ attempts }: { attempts: number }) => `Took the latest of ${attempts} attempts.`,
  'best-attempt': ({ number, attempts }: { number: number; attempts: number }) =>
    `Took attempt ${number} of ${attempts}, which is worth the most.`,
  'took-commit': ({ commit }: { commit: string }) => `Took what was committed, as of ${commit.slice(0, 7)}.`,
  unpacked: ({ file }: File) => `Unpacked ${quote(file)}.`,
  'link-left-out': ({ file }: File) => `Left out ${quote(file)}, which is a link or a device.`,
  'unsafe-name': ({ file }: File) => `Left out ${quote(file)}, whose name is too long or leads out of its folder.`,
  'other-archive': ({ file }: File) => `${quote(file)} was not opened: only zips are.`,
  'bad-zip': ({ file, reason }: File & { reason: string; damaged: boolean }) =>
    `${quote(file)} could not be unpacked: ${reason}.`,
  'not-read': ({ reason }: { reason: string }) => `The submission was not read: ${reason}.`,
  'took-file': ({ file, as }: Renaming) => `Took ${quote(file)} as ${as}.`,
  'file-absent': ({ file }: File) => `There is no ${file}. What does not need it was graded.`,
  'took-folder': ({ folder }: { folder: string }) => `Took the files in ${quote(folder)}.`,
  'passed-over': ({ file, wanted }: File & { wanted: string }) => `Passed over ${quote(file)}, a different ${wanted}.`,
  unnumbered: ({ file, as }: Renaming) => `Took ${quote(file)} as ${quote(as)}.`,
  'binaries-left-out': (files: Listing) => `Left out compiled files, to build them afresh: ${listingText(files)}.`,
  'tests-left-out': (files: Listing) =>
    `Left out of the tests, as only the assignment's own tests and their settings count: ${listingText(files)}.`,
  'unstorable-name': ({ file, as }: Renaming) => `This system cannot hold ${quote(file)}, so it became ${quote(as)}.`,
  'ran-as': ({ file, as }: Renaming) => `We ran ${quote(file)} as ${quote(as)}.`,
  rewritten: ({ file, ...rewrite }: File & Rewrite) => `Ran ${quote(file)} with ${rewriteText(rewrite)}.`,
  'skipped-statement': ({ place, reason }: { place: string; reason: string }) =>
    `While loading, skipped the statement at ${place}, because ${reason}.`,
};

export const ABOUT_FILES = about('files', ROWS);

type Rows = typeof ROWS;

/** Other notices have these among their facts, so this type cannot come from the whole table. */
export type FileNotice = { [Code in keyof Rows]: { code: Code; facts: Parameters<Rows[Code]>[0] } }[keyof Rows];

export function fileNoticeText({ code, facts }: FileNotice): string {
  return ROWS[code](facts as never);
}

export function listing(files: readonly { name: string }[]): Listing {
  return { names: files.slice(0, MAX_LISTED).map(({ name }) => name), count: files.length };
}

export function listingText({ names, count }: Listing): string {
  return listOf([...names.map(quote), ...(count > names.length ? [`${count - names.length} more`] : [])], 'and');
}

function rewriteText({ encoding, byteOrderMark, lineEnds, javaPackage, includes }: Rewrite): string {
  const parts = [
    encoding && `its text turned from ${encoding.toUpperCase()} into UTF-8`,
    byteOrderMark && 'its byte-order mark left out',
    lineEnds && 'its Windows line ends changed',
    javaPackage && `the line "package ${javaPackage};" left out`,
    includes && 'the folders left out of its #include lines',
  ].filter((part) => part !== undefined);
  return listOf(parts, 'and');
}
