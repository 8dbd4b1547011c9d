import { displayPath } from '../base/disk/paths.ts';
import { decodeText } from '../base/text/encoding.ts';
import { quote } from '../base/text/visible.ts';
import { firstFew } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { submissionRules } from '../grade/grader.ts';
import { hiddenUnasked } from '../grade/kept-secret.ts';
import { refuseUnknownTests } from '../grade/reference/learn.ts';
import { isTextFile } from '../languages/python/doctests.ts';
import { noticeText } from '../notices/notice.ts';
import { rounded } from '../results/score.ts';
import type { Host } from '../run/host.ts';
import { contentOf, contentOfText } from '../spec/secrets/copies.ts';
import { HiddenExamples } from '../spec/secrets/examples.ts';
import { referenceFiles } from '../spec/secrets/reference.ts';
import { isConftest } from '../spec/secrets/split.ts';
import { startersAsGiven } from '../spec/starter.ts';
import { type Case, doctestFileOf, expectedTextsOf, inputFilesOf, judgesOf, type Spec } from '../spec/types.ts';
import { kitGuide } from './kit-texts.ts';
import { specFiles, withFilesAsRun } from './spec-folder.ts';

const UNCUT =
  'holds an example of a hidden case. Remove that from your file, or give its ">>>" a line of its own, so that it can be cut.';

/** All of a kit but the tool. The first is its spec. */
export async function kitFiles(spec: Spec, host: Host): Promise<Map<string, string | Buffer>> {
  const starter = starterToShow(spec);
  const names = new Set(spec.cases.filter(isInKit).map(({ name }) => name));
  const visible = spec.cases.filter(isInKit).map((each) => {
    const needs = each.needs?.filter((name) => names.has(name));
    return { ...each, needs: needs?.length ? needs : undefined };
  });
  const hidden = spec.cases.filter((each) => !isInKit(each));
  if (visible.length === 0) {
    const fix = [...hiddenUnasked(spec).map(noticeText), ...judgedOnly(spec)][0] ?? 'Remove "hidden" from one.';
    throw new UserError(`${spec.label} has no visible case, so there is nothing for students to run. ${fix}`);
  }
  refuseUnknownTests({ ...spec, cases: visible });
  const withheld = { cases: hidden.length, points: rounded(hidden.reduce((sum, { points }) => sum + points, 0)) };
  const shown = { ...spec, starter, withheld: hidden.length > 0 ? withheld : undefined };
  const files = specFiles(shown, await withFilesAsRun(spec, visible, host));
  cutHiddenExamples(files, spec);
  return files.set('README.txt', kitGuide(spec, [...files.keys()][0] ?? ''));
}

/** A starter often has the solution's docstrings, and so may any file that a case is given. */
function cutHiddenExamples(files: Map<string, string | Buffer>, { cases }: Spec): void {
  const examples = new HiddenExamples(cases);
  for (const [name, content] of examples.isEmpty ? [] : files) {
    if (!/^(?:starter|data)(?:-\d+)?\//.test(name)) continue;
    const text = typeof content === 'string' ? content : decodeText(content);
    const cut = examples.cutFrom(text);
    if (cut !== text) files.set(name, cut);
    if (examples.isAnyIn(cut)) {
      throw new UserError(`The kit cannot have ${name}, which ${UNCUT}`);
    }
  }
}

/** A judge, and the text that it is given, may say how to solve the problem. */
function isInKit(testCase: Case): boolean {
  return !testCase.hidden && judgesOf(testCase).length === 0;
}

/** A warning of the visible cases that the kit must do without. */
export function judgedOnly({ cases }: Spec): string[] {
  const names = cases.filter((each) => !each.hidden && !isInKit(each)).map(({ name }) => quote(name));
  if (names.length === 0) return [];
  return [
    `Students never get a judge, so the kit leaves out ${firstFew(names, 5).join(', ')}. To let them try such input, add a case with "any-of" or "contains".`,
  ];
}

/**
 * A file that is there for its hidden doctests stays out, as does a starter that is the reference. Where the reference
 * has more, a file that both have was handed out finished.
 */
function starterToShow(spec: Spec): Spec['starter'] {
  const answers = referenceFiles(spec, submissionRules(spec)).flatMap(
    ({ isAnswer, path }) => (isAnswer && contentOf(path)) || [],
  );
  const files = startersAsGiven(spec);
  const contents = files.map(({ text }) => contentOfText(text) ?? '');
  const isReference = files.length === 1 || answers.every((answer) => contents.includes(answer));
  const isOfTests = (each: Case) =>
    each.kind === 'calls' && each.doctests && (each.doctests.isTestFile || isTextFile(each.doctests));
  const withHidden = spec.cases
    .flatMap((each) => (each.hidden && isOfTests(each) && doctestFileOf(each)) || [])
    .map(contentOf);
  const secrets = [...withHidden, ...(isReference ? answers : [])];
  const uncut = startersUncut(spec);
  return files.filter((file, index) => !secrets.includes(contents[index] ?? '') && !uncut.includes(file));
}

function startersUncut(spec: Spec) {
  const examples = new HiddenExamples(spec.cases);
  return examples.isEmpty ? [] : startersAsGiven(spec).filter(({ text }) => examples.isAnyIn(examples.cutFrom(text)));
}

/** Warnings of the starters that the kit must do without. */
export function startersLeftOut(spec: Spec): string[] {
  return startersUncut(spec).map(({ name }) => `The kit leaves out the starter ${name}, which ${UNCUT}`);
}

/** Warnings of files that hidden cases use, and that go into the kit whole because visible ones need them too. */
export function sharedWithHidden({ cases }: Spec): string[] {
  const pathsOf = (each: Case) => [
    ...each.files
      .filter(({ name }) => ![each.splitFiles, each.givenIfUsed].flat().includes(name))
      .filter(({ name }) => !(each.hiddenFixtures && isConftest(name)))
      .map(({ path }) => path),
    ...inputFilesOf(each),
    ...expectedTextsOf(each).flatMap(({ file, keys }) => (keys || doctestFileOf(each) ? [] : file)),
  ];
  const shown = new Set(cases.filter(isInKit).flatMap(pathsOf));
  const shared = [...new Set(cases.filter(({ hidden }) => hidden).flatMap(pathsOf))].filter((path) => shown.has(path));
  return shared.map(
    (path) =>
      `${displayPath(path)} serves a hidden case as well as a visible one, so all of it is in the kit. If it holds anything that students must not see, give the hidden case a file of its own.`,
  );
}
