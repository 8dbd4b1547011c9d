// What the terminal and the class page both say of similar programs. It names no motive, and passes no verdict.
import { plural } from '../base/text/words.ts';
import type { Similarity, SimilarPair } from '../results/types.ts';

export const SIMILAR_CAVEAT =
  'Programs can be alike for many reasons, such as a worked example or the same tutor. Read them before you conclude anything. No grade depends on this.';

export function similarSummary({ compared, tooShort, typical, standsOutFrom, clusters }: Similarity): string {
  const found =
    clusters.length === 0 ? 'No pair stands out' : `${plural(clusters.length, 'cluster stands', 'clusters stand')} out`;
  const measure = `Among ${plural(compared, 'submission')}, a student’s closest match is typically ${percent(typical)} alike, leaving aside any that are nearly the same. ${found}, at ${percent(standsOutFrom)} or more.`;
  const warning =
    'This assignment is too short to tell: apart from the starter and what most of the class shares, there is so little code that independent work often comes out the same.';
  return tooShort ? `${warning} ${measure}` : measure;
}

export function pairInWords({ similarity, aboveTypical }: SimilarPair): string {
  const points = Math.round(100 * aboveTypical);
  const distance = points > 0 ? `${plural(points, 'point')} above` : 'no more than';
  return `${percent(similarity)} alike, ${distance} the typical closest match`;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
