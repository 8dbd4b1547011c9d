import { quote, visible } from '../base/text/visible.ts';
import { plural } from '../base/text/words.ts';
import { countPassed, countSkipped, isFailure } from '../results/state.ts';
import type { Results } from '../results/types.ts';
import { scoreInWords, variationInWords } from './facts.ts';

/** The sentences that end a test's report. `score` is empty, or begins with a space. */
export function summaryOf({ results, specs }: Pick<Results, 'results' | 'specs'>) {
  const cases = results.flatMap((result) => result.cases);
  const graded = results.filter(({ submission }) => submission);
  const skipped = countSkipped(cases);
  const partly = cases.filter((each) => isFailure(each) && each.score).length;
  const why = partly > 0 ? ` ${plural(partly, 'case')} that did not pass earned partial credit.` : '';
  return {
    isPassed: !cases.some(isFailure),
    passed: `${countPassed(cases)} of ${plural(cases.length - skipped, 'case')} passed.${skipped > 0 ? ` ${skipped} skipped.` : ''}`,
    score: graded.length > 0 ? ` Score: ${graded.map(scoreInWords).join(', ')}.${why}` : '',
    varying: results.flatMap(({ specFile, cases: own }) =>
      own
        .filter(({ varies }) => varies)
        .map((each) => `Varies: ${quote(each.name)} in ${visible(specFile)} ${variationInWords(each)}.`),
    ),
    notRun: specs
      .flatMap(({ withheld }) => withheld ?? [])
      .map(
        ({ cases, points }) =>
          `Not run here: ${plural(cases, 'hidden case')}, worth ${plural(points, 'more point')} in grading.`,
      ),
  };
}
