// One student's entries → files on disk with safe names, with the zips among them opened.
import { posix } from 'node:path';
import { namer } from '../../base/disk/file-names.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { sizeInWords } from '../../base/text/words.ts';
import type { FileNotice } from '../../notices/about-files.ts';
import { byName, type Entry, SUBMISSION_LIMITS } from '../download/entry.ts';
import { BadArchive, openZip } from '../download/zip.ts';

export interface Unpacked {
  files: NamedFile[];
  /** What was opened or left out. */
  notices: FileNotice[];
  /** Why some of what was handed in is not among `files`. Unless it is `damaged`, the work may well be in there. */
  unopened: FileNotice[];
}

const OTHER_ARCHIVE = /\.(?:rar|7z|tar|tgz|gz|bz2|xz)$/i;

/** Zips that are `wanted` by name stay as they are. Throws only if the download itself or the disk fails. */
export async function unpack(
  entries: readonly Entry[],
  spare: () => string,
  wanted: readonly string[],
): Promise<Unpacked> {
  const unpacked: Unpacked = { files: [], notices: [], unopened: [] };
  const left = { entries: SUBMISSION_LIMITS.entries, bytes: SUBMISSION_LIMITS.bytes };
  const isPastLimits = () => left.entries < 0 || left.bytes < 0;
  // A zip can hold one name twice, or as both file and folder. Both are kept, so that neither is picked in silence.
  // Which file is graded must not depend on the system, so the limits of its own disks come later.
  const freeName = namer('linux');

  async function take(all: readonly Entry[], prefix: string, nesting: number): Promise<void> {
    const files = all.filter((entry) => entry.kind !== 'folder').sort(byName);
    left.entries -= files.length;
    left.bytes -= files.reduce((sum, entry) => sum + entry.bytes, 0);
    if (isPastLimits()) {
      const limits = `${SUBMISSION_LIMITS.entries} files and ${sizeInWords(SUBMISSION_LIMITS.bytes)}`;
      throw new BadArchive(`it is past the limits on one submission, ${limits}`);
    }
    for (const entry of files) {
      const name = prefix + entry.name;
      const facts = { file: name };
      if (entry.kind === 'link') unpacked.notices.push({ code: 'link-left-out', facts });
      else if (!isSafe(name)) unpacked.notices.push({ code: 'unsafe-name', facts });
      else if (/\.zip$/i.test(name) && !wanted.includes(posix.basename(name))) {
        await open(name, await entry.save(spare), nesting + 1);
      } else {
        unpacked.files.push({ name: freeName(name), path: await entry.save(spare) });
        if (OTHER_ARCHIVE.test(name)) unpacked.unopened.push({ code: 'other-archive', facts });
      }
    }
  }

  async function open(name: string, path: string, nesting: number): Promise<void> {
    try {
      if (nesting > SUBMISSION_LIMITS.nesting) {
        throw new BadArchive(`zips may be nested only ${SUBMISSION_LIMITS.nesting} deep`);
      }
      // Once the limits are used up, even listing one more zip is too much.
      const zip = await openZip(path, isPastLimits() ? { entries: 0, bytes: 0 } : SUBMISSION_LIMITS);
      unpacked.notices.push({ code: 'unpacked', facts: { file: name } });
      await take(zip.entries, `${name}/`, nesting).finally(() => zip.close());
    } catch (error) {
      if (!(error instanceof BadArchive)) throw error;
      unpacked.unopened.push({ code: 'bad-zip', facts: { file: name, reason: error.message, damaged: error.damaged } });
    }
  }

  try {
    await take(entries, '', 0);
  } catch (error) {
    if (!(error instanceof BadArchive) || error.damaged) throw error;
    unpacked.unopened.push({ code: 'not-read', facts: { reason: error.message } });
  }
  return unpacked;
}

function isSafe(name: string): boolean {
  const parts = name.split('/');
  return (
    name.length < 900 &&
    parts.every((part) => part !== '..' && !/[\0\\]|^[a-z]:$/i.test(part) && Buffer.byteLength(part) < 240)
  );
}
