// Reads zips that anyone may have made. Nothing is ever written under a name that the zip supplies, and an entry
// that unpacks to more than it declares is cut off there.
import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { sizeInWords } from '../../base/text/words.ts';
import { causeOf, codeOf } from '../../base/user-error.ts';
import { type Entry, isJunk } from './entry.ts';

/** The fault is the archive's, as opposed to the disk's. `damaged`: nobody could open it. */
export class BadArchive extends Error {
  constructor(
    message: string,
    readonly damaged = false,
  ) {
    super(message);
  }
}

const UTF8_NAMES = 0x800;
const FILE_TYPE = 0o170000;
const SYMBOLIC_LINK = 0o120000;
const MAX_ENTRIES_WITH_JUNK = 200_000;

export async function openZip(path: string, limits: { entries: number; bytes: number }) {
  const zip = await yauzl
    .openPromise(path, { autoClose: false, decodeStrings: false })
    .catch((error) => Promise.reject(blame(error)));
  // A failure to close the file comes as an event, and harms nothing.
  zip.on('error', () => {});
  const tooMany = new BadArchive(`it holds more than the limit of ${limits.entries} files`);
  const entries: Entry[] = [];
  let bytes = 0;
  try {
    if (zip.entryCount > MAX_ENTRIES_WITH_JUNK) throw tooMany;
    for await (const raw of zip.eachEntry()) {
      const entry = toEntry(zip, raw);
      if (entry.name === '' || isJunk(entry.name)) continue;
      entries.push(entry);
      bytes += entry.bytes;
      if (entries.length > limits.entries) throw tooMany;
      if (bytes > limits.bytes)
        throw new BadArchive(`it unpacks to more than the limit of ${sizeInWords(limits.bytes)}`);
    }
    return { entries, close: () => zip.close() };
  } catch (error) {
    zip.close();
    throw error instanceof BadArchive ? error : blame(error);
  }
}

function toEntry(zip: yauzl.ZipFile, raw: yauzl.Entry): Entry {
  // macOS and many libraries write UTF-8 names without saying so.
  const flags = raw.generalPurposeBitFlag | (isUtf8(raw.fileNameRaw) ? UTF8_NAMES : 0);
  const name = yauzl.getFileNameLowLevel(flags, raw.fileNameRaw, raw.extraFields, false).normalize('NFC');
  const isLink = ((raw.externalFileAttributes >>> 16) & FILE_TYPE) === SYMBOLIC_LINK;
  const kind = isLink ? 'link' : 'file';
  return {
    name: name
      .split('/')
      .filter((part) => part !== '' && part !== '.')
      .join('/'),
    kind: name.endsWith('/') ? 'folder' : kind,
    bytes: raw.uncompressedSize,
    save: (spare) => extract(zip, raw, spare()),
  };
}

async function extract(zip: yauzl.ZipFile, raw: yauzl.Entry, path: string): Promise<string> {
  if (raw.isEncrypted()) throw new BadArchive('it needs a password');
  if (![0, 8].includes(raw.compressionMethod)) {
    throw new BadArchive('it is compressed by a method other than deflate');
  }
  const descriptor = openSync(path, 'w');
  try {
    let checksum = 0;
    for await (const chunk of await zip.openReadStreamPromise(raw)) {
      checksum = crc32(chunk, checksum);
      writeFileSync(descriptor, chunk);
    }
    if (checksum !== raw.crc32) throw new Error('a checksum is wrong');
    return path;
  } catch (error) {
    throw blame(error);
  } finally {
    closeSync(descriptor);
  }
}

function blame(error: unknown): unknown {
  const isSystemError = /^E[A-Z]+$/.test(codeOf(error) ?? '');
  const cause = causeOf(error).replace(/^End of central directory.*/, 'it is cut short, or is not a zip');
  return isSystemError ? error : new BadArchive(`it is damaged (${cause})`, true);
}
