// A download, zipped or unpacked → one submission a student, and a list of what is nobody's.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { UserError } from '../../base/user-error.ts';
import { withTeams } from '../roster/match.ts';
import type { Roster } from '../roster/read.ts';
import { gather } from '../submission/submission.ts';
import { type LayoutName, SYSTEMS } from '../systems/index.ts';
import type { System } from '../systems/system.ts';
import { DOWNLOAD_LIMITS, unreadable } from './entry.ts';
import { listFolder } from './folder.ts';
import type { LayoutContext, Student } from './layout.ts';
import { recognise } from './recognise.ts';
import { openZip } from './zip.ts';

export type Download = Awaited<ReturnType<typeof openDownload>>;

export interface DownloadOptions {
  layout?: LayoutName | undefined;
  required: readonly string[];
  /** Real paths to pass over, such as the output folder. */
  skipped: readonly string[];
  spare(): string;
  roster?: Roster | undefined;
  /** Those who were graded before. */
  before?: readonly Student[] | undefined;
}

const MAX_METADATA_BYTES = 256 * 2 ** 20;

/** `unassigned` has the names of what belongs to no student. */
export async function openDownload(path: string, options: DownloadOptions) {
  const { entries, close, isZip } = await list(path, options.skipped);
  const context: LayoutContext = {
    required: options.required,
    spare: options.spare,
    readText: async ({ entries: [entry] }) =>
      entry?.kind === 'file' ? readText(await entry.save(options.spare), MAX_METADATA_BYTES) : '',
  };
  try {
    const { items, claims, layout, wrapper, unassigned } = await recognise(entries, options.layout, context);
    const system: System = SYSTEMS[layout];
    if (system.readWork && isZip) throw new UserError(`Unpack ${displayPath(path)} to grade it as ${system.title}.`);
    const { roster } = options;
    const submissions = gather(
      items,
      roster && system.isNamedByHand ? withTeams(items, claims, roster, options.before ?? []) : claims,
      system,
      isZip ? undefined : join(path, wrapper),
    );
    return { path, layout, submissions, unassigned, close };
  } catch (cause) {
    close();
    throw cause instanceof UserError ? cause : unreadable(path, cause, 'Download it again.');
  }
}

async function list(path: string, skipped: readonly string[]) {
  try {
    if (statSync(path).isDirectory()) return { entries: listFolder(path, skipped), close: () => {}, isZip: false };
    return { ...(await openZip(path, DOWNLOAD_LIMITS)), isZip: true };
  } catch (cause) {
    throw unreadable(path, cause, 'Name the zip as the LMS gave it, or a folder of submissions.');
  }
}
