import { RollingHash, TokenHash } from '@dodona/dolos-core';
import { BREAK, type Token } from './tokens.ts';

/** Short, since a disguised copy keeps few long runs. What such runs share by chance is common, and weighs little. */
export const RUN_LENGTH = 4;

/** For each token, the hash of the run that ends with it, or -1 if none does. */
export function runHashes(tokens: readonly Token[]): Int32Array {
  const rolling = new RollingHash(RUN_LENGTH);
  const hasher = new TokenHash();
  const hashes = new Int32Array(tokens.length);
  let length = 0;
  for (const [index, { text }] of tokens.entries()) {
    const hash = rolling.nextHash(hasher.hashToken(text));
    length = text === BREAK ? 0 : length + 1;
    hashes[index] = length >= RUN_LENGTH ? hash : -1;
  }
  return hashes;
}

/** The distinct runs, in ascending order, less those that everyone was given. */
export function fingerprintsOf(tokens: readonly Token[], given: ReadonlySet<number>): Int32Array {
  return runHashes(tokens)
    .sort()
    .filter((hash, index, all) => hash >= 0 && hash !== all[index - 1] && !given.has(hash));
}
