import { once } from '../base/once.ts';
import type { Source } from '../results/types.ts';
import { runHashes, type Token, tokensOf, trailHashes, wordsIn } from './tokens.ts';

/** What everyone had before they began. */
export interface Handout {
  given: Source[];
  /** What the program must print. */
  dictated: string;
}

export type Reader = Awaited<ReturnType<typeof readerFor>>;

/** Reads the submissions to one assignment. */
export async function readerFor(handout: Handout) {
  const dictated = new Set(wordsIn(handout.dictated));
  const tokens = (sources: readonly Source[]) => tokensOf(sources, dictated);
  // Which names are blanked depends on the files beside one, and a student may hand in only some.
  const alone = handout.given.length > 1 ? handout.given.map((source) => [source]) : [];
  const given = (await Promise.all([handout.given, ...alone].map(tokens))).flat();
  const givenHashes = new Set(hashesOf(given));
  /** Undefined if there is no source in a language that we know. They are kept, so they can be asked for ahead of need. */
  const fingerprints = once(async (sources: readonly Source[]) => {
    const own = await tokens(sources);
    if (own.length === 0) return undefined;
    // The distinct ones, in ascending order, less those that everyone was given.
    const hashes = hashesOf(own).sort();
    return hashes.filter((hash, index) => hash >= 0 && hash !== hashes[index - 1] && !givenHashes.has(hash));
  });
  return { given, tokens, fingerprints };
}

function hashesOf(tokens: readonly Token[]): Int32Array {
  const [runs, trails] = [runHashes(tokens), trailHashes(tokens)];
  const all = new Int32Array(runs.length + trails.length);
  all.set(runs);
  all.set(trails, runs.length);
  return all;
}
