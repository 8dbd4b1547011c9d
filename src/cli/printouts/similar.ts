import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { studentInWords } from '../../report/facts.ts';
import { CLOSEST_NOTE, closestTitle, pairInWords, SIMILAR_CAVEAT, similarSummary } from '../../report/similar.ts';
import type { Paint } from '../../report/terminal/style.ts';
import type { Similarity, SimilarPair, SourceSpan } from '../../results/types.ts';

const PARTS_LISTED = 3;

export function similarReport(similarity: Similarity, names: ReadonlyMap<string, string>, paint: Paint): string {
  const { clusters, closest, notCompared } = similarity;
  const nameOf = (id: string) => visible(studentInWords({ id, name: names.get(id) ?? id }));
  const place = ({ file, from, to }: SourceSpan) => `${visible(file)}:${from}-${to}`;
  const pairLine = (pair: SimilarPair) => `${pair.students.map(nameOf).join(' and ')}: ${pairInWords(pair)}`;
  const sections = clusters.flatMap(({ students, pairs }, index) => [
    paint('bold', `── Cluster ${index + 1}: ${plural(students.length, 'submission')} ──`),
    ...pairs.flatMap((pair) => {
      const longest = (pair.parts ?? []).toSorted(([a], [b]) => b.to - b.from - (a.to - a.from)).slice(0, PARTS_LISTED);
      return [pairLine(pair), ...longest.map(([left, right]) => `    ${place(left)} is like ${place(right)}`)];
    }),
    '',
  ]);
  const lines = [
    ...sections,
    ...(closest.length > 0
      ? [paint('bold', `── ${closestTitle(similarity)} ──`), CLOSEST_NOTE, ...closest.map(pairLine), '']
      : []),
    similarSummary(similarity),
    ...(notCompared.length > 0 ? [`No source to compare: ${notCompared.map(nameOf).join(', ')}.`] : []),
    ...(clusters.length + closest.length > 0
      ? [SIMILAR_CAVEAT, 'The class report of `nim grade` shows them side by side.']
      : []),
  ];
  return textOf(lines);
}
