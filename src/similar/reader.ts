import { once } from '../base/once.ts';
import type { Source } from '../results/types.ts';
import { fingerprintsOf, runHashes } from './fingerprints.ts';
import { type Token, tokensOf, wordsIn } from './tokens.ts';

/** What everyone had before they began. */
export interface Assignment {
  given: Source[];
  /** What the program must print. */
  dictated: string;
}

/** Reads the submissions to one assignment. */
export interface Reader {
  given: Token[];
  tokens(sources: readonly Source[]): Promise<Token[]>;
  /** Undefined if there is no source in a language that we know. They are kept, so they can be asked for ahead of need. */
  fingerprints(sources: readonly Source[]): Promise<Int32Array | undefined>;
}

export async function readerFor(assignment: Assignment): Promise<Reader> {
  const dictated = new Set(wordsIn(assignment.dictated));
  const tokens = (sources: readonly Source[]) => tokensOf(sources, dictated);
  const given = await tokens(assignment.given);
  const givenHashes = new Set(runHashes(given));
  const fingerprints = once(async (sources: readonly Source[]) => {
    const own = await tokens(sources);
    return own.length > 0 ? fingerprintsOf(own, givenHashes) : undefined;
  });
  return { given, tokens, fingerprints };
}
