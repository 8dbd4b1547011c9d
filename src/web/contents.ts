// What an export puts into the page.
import type { SpecRecord } from '../results/types.ts';
import type { Spec } from '../spec/types.ts';

/** Where the page's disk has the kit's files. */
export const KIT_FOLDER = '/kit';
/** And what the build leaves in dist/. */
export const DIST_FOLDER = '/dist';

export interface Contents {
  /** A kit's, with only what the page can check. */
  spec: Spec;
  record: SpecRecord;
  leftOut: LeftOut[];
  /** Path on the page's disk → content, in base64. */
  files: Record<string, string>;
  licences: string;
}

/** A case or a check. `why` is a sentence for the student, and tells nothing of the reference. */
export interface LeftOut {
  name: string;
  why: string;
}

/** The ids of the page's elements that hold something gzipped, in base64. */
export type Packed = 'contents' | 'worker' | 'wasm' | 'library' | 'tree-sitter';
