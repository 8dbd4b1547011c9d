import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isInside } from '../../base/disk/paths.ts';
import { byName, type Entry, isJunk, SUBMISSION_LIMITS } from './entry.ts';

/** Lists a folder, less `skipped`. A link is followed only to a file in or below the link's own folder. */
export function listFolder(root: string, skipped: readonly string[] = []): Entry[] {
  const entries: Entry[] = [];
  const walk = (folder: string, prefix: string) => {
    const start = entries.length;
    for (const child of readdirSync(folder, { withFileTypes: true }).sort(byName)) {
      // A folder this crowded is past the limit on one submission, which is all that the rest of it could show.
      if (prefix.split('/').length > 2 && entries.length - start > SUBMISSION_LIMITS.entries) return;
      const path = join(folder, child.name);
      const name = prefix + child.name.normalize('NFC');
      if (isJunk(child.name) || skipped.includes(path)) continue;
      const entry: Entry = { name, kind: 'file', bytes: 0, path, save: async () => path };
      try {
        if (child.isDirectory()) {
          entries.push({ ...entry, kind: 'folder' });
          walk(path, `${name}/`);
        } else {
          const isFollowed = child.isFile() || attempt(() => isInside(folder, realpathSync(path)));
          const stats = isFollowed ? statSync(path) : undefined;
          entries.push({ ...entry, kind: stats?.isFile() ? 'file' : 'link', bytes: stats?.size ?? 0 });
        }
      } catch (error) {
        // The failure belongs to whoever owns this path, and surfaces when their files are read.
        entries.push({ ...entry, name: child.isDirectory() ? `${name}/?` : name, save: () => Promise.reject(error) });
      }
    }
  };
  walk(realpathSync(root), '');
  return entries;
}
