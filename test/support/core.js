// The core, as a page would use it: data in, and results and a student's reports out. It runs in Node and in a browser.
import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { runChecks } from '../../src/checks/run-checks.ts';
import { judge } from '../../src/judge/judge.ts';
import { judgeSteps } from '../../src/judge/kinds/steps.ts';
import { readMarks } from '../../src/judge/marks.ts';
import { createParser } from '../../src/languages/parser.ts';
import { feedbackText } from '../../src/report/feedback-text.ts';
import { PageContext } from '../../src/report/html/context.ts';
import { StudentView } from '../../src/report/html/student/student.tsx';
import { painter } from '../../src/report/terminal/style.ts';
import { textReport } from '../../src/report/terminal/test-report.ts';
import { finaliser } from '../../src/results/finalise.ts';
import { partNames } from '../../src/results/score.ts';

/** `runs` has those of each case. `sources` maps the name of a file to its bytes, and `wasmOf` gives a grammar's. */
export async function checkWork({ spec, shared, runs, sources }, treeSitter, wasmOf) {
  const cases = spec.cases.map((each) => ({ name: each.name, ...judgeRuns(each, runs[each.name]) }));
  const checker = {
    checks: spec.checks,
    required: spec.submission.files,
    ...{ starter: [], provided: [], words: [], modules: [], called: [], dictated: [] },
    given: [],
    interpreted: [],
    sizeOf: ({ name }) => sources[name].length,
    bytesOf: ({ name }) => Uint8Array.from(sources[name]),
    loadParser: async ({ grammar }) => createParser(treeSitter, grammar, await wasmOf(grammar.file)),
  };
  const checks = await runChecks(
    checker,
    Object.keys(sources).map((name) => ({ name })),
  );
  const submission = { id: 'ada', name: 'Ada', late: false, hash: '' };
  const outcomes = { submission, target: [], cases, checks, notices: [], sources: [] };
  const parts = partNames(spec).map((name) => ({ name, version: name }));
  const graded = { ...shared, spec: shared.specs[0], parts, proven: [], students: [outcomes] };
  const { results } = finaliser(graded)({ rows: [], entries: [], overwritten: [] });
  const [result] = results.results;
  const page = { reader: 'student', specs: shared.specs };
  return JSON.stringify({
    result,
    html: renderToString(h(PageContext.Provider, { value: page }, h(StudentView, { result }))),
    feedback: feedbackText(result, results).join('\n'),
    terminal: textReport(results, { paint: painter(true), self: ['nim'] }),
  });
}

function judgeRuns(testCase, runs) {
  const judgeOne = (each, run) => judge(each, run.token ? { ...run, report: readMarks(run, run.token) } : run);
  if (testCase.kind !== 'steps') return judgeOne(testCase, runs[0]);
  return judgeSteps(
    testCase,
    runs.map((run, index) => judgeOne(testCase.steps[index], run)),
  );
}
