import { removeFolder, type Scratch } from '../run/scratch.ts';

/** Gives a free path at each call of `spare`. `close` removes whatever was put at them. */
export function sparePaths(scratch: Scratch): { spare(): string; close(): void } {
  const paths: string[] = [];
  return {
    spare() {
      const path = scratch.newPath();
      paths.push(path);
      return path;
    },
    close: () => paths.splice(0).forEach(removeFolder),
  };
}
