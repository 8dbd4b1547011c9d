import type { Source } from './submission.ts';

/** Which programs of a class are much alike. No score depends on it. */
export interface Similarity {
  compared: number;
  /** The ids of those with no source in a language that we know. */
  notCompared: string[];
  /** Most students have too little code of their own for likeness to mean much. */
  tooShort: boolean;
  /** The median of each student's similarity to the one most like them, short of those nearly the same. */
  typical: number;
  /** The lowest similarity of a pair that stands out, or 1 if none does. */
  standsOutFrom: number;
  clusters: SimilarCluster[];
  /** The few that are most alike without standing out. */
  closest: SimilarPair[];
  /** The other years' submissions that those pairs show. */
  earlier: { id: string; name: string; sources: Source[] }[];
  /** Where those years were read from. */
  earlierPaths?: string[] | undefined;
  /** Of all that it was worked out from. */
  hash?: string | undefined;
}

export interface SimilarCluster {
  students: string[];
  /** The closest that join them all. */
  pairs: SimilarPair[];
}

export interface SimilarPair {
  students: [string, string];
  /** From 0 to 1. */
  similarity: number;
  aboveTypical: number;
  parts?: MatchingPart[] | undefined;
}

/** In the order of the pair's students. */
export type MatchingPart = [SourceSpan, SourceSpan];

export interface SourceSpan {
  file: string;
  /** The first line and the last. */
  from: number;
  to: number;
}
