// JUnit XML, in the part that GitLab, Jenkins and GitHub's reporters all read.
import { visible, visibleLines } from '../../base/text/visible.ts';
import { caseState, countSkipped, isFailure, isOpen } from '../../results/state.ts';
import { type CaseResult, DURATION_MS, type Results } from '../../results/types.ts';
import { findCaseRecord, headline, reproduction } from '../facts.ts';
import { failureLines } from '../terminal/failure.ts';

export function junitReport(results: Results, self: readonly string[]): string {
  const suites = results.results.map((result) => {
    // Readers drop a case whose class and name they have seen, and two specs may share a name.
    const unique = results.results.filter(({ spec }) => spec === result.spec).length === 1;
    const classname = unique ? result.spec : `${result.spec} (${result.specFile})`;
    const cases = result.cases.map((each) => {
      const record = findCaseRecord(results, result, each.name);
      const opening = `    <testcase${attributes({ name: each.name, classname, file: result.specFile, line: record?.line ?? 1, time: counts([each]).time })}`;
      if (each.verdict === 'passed') return `${opening}/>\n`;
      if (each.verdict === 'skipped') {
        return `${opening}>\n      <skipped${attributes({ message: each.message ?? '' })}/>\n    </testcase>\n`;
      }
      const tag = isOpen(caseState(each)) ? 'error' : 'failure';
      const reproduce = reproduction(self, result, each.name);
      const body = failureLines(each, record, { reproduce, isWhole: !result.submission }).join('\n');
      return `${opening}>\n      <${tag}${attributes({ type: each.verdict, message: headline(each) })}>${escaped(visibleLines(body))}</${tag}>\n    </testcase>\n`;
    });
    return `  <testsuite${attributes({ name: classname, ...counts(result.cases) })}>\n${cases.join('')}  </testsuite>\n`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites${attributes(counts(results.results.flatMap(({ cases }) => cases)))}>\n${suites.join('')}</testsuites>\n`;
}

function counts(cases: readonly CaseResult[]) {
  const errors = cases.filter((each) => isOpen(caseState(each))).length;
  const failures = cases.filter(isFailure).length - errors;
  return {
    tests: cases.length,
    failures,
    errors,
    skipped: countSkipped(cases),
    time: (cases.reduce((sum, each) => sum + (each[DURATION_MS] ?? 0), 0) / 1000).toFixed(3),
  };
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escaped(visible(String(value)))}"`)
    .join('');
}

/** `visible` has taken out what XML forbids. `::` and `##[` go too, since a CI log would act on them. */
function escaped(text: string): string {
  return text.replace(/[&<>"]|:(?=:)|#(?=#\[)/g, (character) => `&#${character.charCodeAt(0)};`);
}
