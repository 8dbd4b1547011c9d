import { join } from 'node:path';
import { removeFolder, type Scratch } from '../run/scratch.ts';

/** Gives a free path at each call of `spare`, in a folder that is made only when needed. `close` removes them all. */
export function sparePaths(scratch: Scratch): { spare(): string; close(): void } {
  let folder: string | undefined;
  let count = 0;
  return {
    spare() {
      folder ??= scratch.newFolder();
      return join(folder, String(++count));
    },
    close() {
      if (folder) removeFolder(folder);
    },
  };
}
