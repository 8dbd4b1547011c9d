// What a student chooses, drops or pastes → a submission.
import { writeFileSync } from 'node:fs';
import { isGlob } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { quote } from '../../base/text/visible.ts';
import { sizeInWords } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { SUBMISSION_LIMITS } from '../../lms/download/entry.ts';
import { type Submission, submissionOfFiles } from '../../lms/submission/submission.ts';
import { removeFolder } from '../../run/scratch.ts';
import type { Spec } from '../../spec/types.ts';
import type { Given } from './folders.ts';

/** Name → content. */
export type Work = ReadonlyMap<string, Uint8Array>;

const WORK_FOLDER = '/handed-in';

/** Throws a UserError for what cannot be checked. A file is read at once, since a browser forgets one that changes. */
export async function readWork(files: readonly Given[]): Promise<Work> {
  const zip = files.find(([name]) => /^[^/]*\.zip$/i.test(name));
  if (zip) throw new UserError(`${quote(zip[0])} is a zip. Unpack it, and choose the files that are in it.`);
  const bytes = files.reduce((sum, [, { size }]) => sum + size, 0);
  if (files.length > SUBMISSION_LIMITS.entries || bytes > SUBMISSION_LIMITS.bytes) {
    const limits = `${SUBMISSION_LIMITS.entries} files and ${sizeInWords(SUBMISSION_LIMITS.bytes)}`;
    throw new UserError(`That is past the limit of ${limits}. Choose only the files of this assignment.`);
  }
  const read = files.map(
    async ([name, file]) => [name.normalize('NFC'), new Uint8Array(await file.arrayBuffer())] as const,
  );
  return new Map(await Promise.all(read));
}

/** The names that pasted code can be given. */
export function pasteNames({ submission }: Spec): string[] {
  const names = (submission?.files ?? []).map(scriptName).filter((name) => name.endsWith('.py') && !isGlob(name));
  return names.length > 0 ? names : ['main.py'];
}

/** It lasts until the next is made. A lone file may have any name, as at the command line. */
export function submissionOf(work: Work): Submission {
  removeFolder(WORK_FOLDER);
  const files = [...work].map(([name, bytes], index) => {
    const path = `${WORK_FOLDER}/${index}/${name}`;
    writeFileSync(path, bytes);
    return { name, path };
  });
  return { ...submissionOfFiles(files), naming: files.length === 1 ? 'file' : 'own' };
}
