// What the terminal and the class page both say of similar programs. It names no motive, and passes no verdict.
import { plural } from '../base/text/words.ts';
import type { Similarity, SimilarPair } from '../results/types.ts';

export const SIMILAR_CAVEAT =
  'Programs can be alike for many reasons, such as a worked example or the same tutor. Read them before you conclude anything. No grade depends on this.';

export const CLOSEST_NOTE = 'Every class has closest pairs. These do not stand out from the rest.';

export function closestTitle({ clusters }: Similarity): string {
  return clusters.length > 0 ? 'The next closest pairs' : 'The closest pairs';
}

export function similarSummary({ compared, tooShort, typical, clusters }: Similarity): string {
  const found =
    clusters.length === 0
      ? 'No pair stands out'
      : `${plural(clusters.length, 'cluster stands', 'clusters stand')} out, with programs much more like each other than like the rest`;
  const measure = `Among ${plural(compared, 'submission')}, a student’s closest match is typically ${percent(typical)} alike, leaving aside any that are nearly the same. ${found}.`;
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
