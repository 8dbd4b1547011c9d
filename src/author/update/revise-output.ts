import { fromVerbatim, hasStrayBytes, isBinary, isText, isUtf8Text } from '../../base/text/verbatim.ts';
import { sizeInWords } from '../../base/text/words.ts';
import { matches } from '../../compare/compare.ts';
import { expectation } from '../../compare/match.ts';
import { asText, BYTE_FOR_BYTE, type CompareOptions, onTerminal } from '../../compare/options.ts';
import { type Content, ExpectedOutput, verbatimOf } from '../../compare/output.ts';
import type { Actual } from '../../compare/prompts.ts';
import { revise } from '../../compare/revise.ts';
import { learnWords, type Words } from '../../compare/words.ts';
import { filledIn } from '../../judge/names.ts';
import type { CaseRun } from '../../judge/outcome.ts';
import { counterpartsOf, outputOf } from '../../judge/output.ts';
import type { Outcome } from '../../results/types.ts';
import { MAX_TEXT_BYTES } from '../../spec/case-files.ts';
import type { Case, Expected } from '../../spec/types.ts';
import type { TextRevision } from './revision.ts';

type Renewed = Pick<TextRevision, 'text' | 'isVerbatim'>;

export function outputRevisions(testCase: Case, run: CaseRun, outcome: Outcome, known: Words): TextRevision[] | string {
  const revisions: TextRevision[] = [];
  const options = asText(testCase.compare);
  let words = known;
  for (const counterpart of counterpartsOf(testCase, outputOf(run))) {
    const { expected } = counterpart;
    const isNew = expected.missing || (outcome.verdict === 'error' && !outcome.judgeLog);
    const filled = () => filledIn(expected, words, testCase);
    let renewed: Renewed | undefined;
    let actual: Actual;
    if ('shown' in counterpart) {
      actual = counterpart.shown;
      const isDue = isNew || !matches(expectation(filled().text, onTerminal(options)), actual);
      if (isDue) renewed = { text: revise(expected.text, actual, options, words) };
    } else {
      const { sent, file } = counterpart;
      if ('problem' in sent) return `The file ${file} ${sent.problem}.`;
      actual = { transcript: sent.text, typed: [] };
      const isDue = isNew || new ExpectedOutput(filled(), testCase.compare).mismatch(sent);
      if (isDue) renewed = reviseOutput(expected, sent, testCase.compare, file === undefined, words);
    }
    if (renewed) revisions.push({ kind: 'text', testCase, expected, ...renewed });
    words = learnWords((renewed ?? expected).text, actual, options, words);
  }
  const inline = revisions.find(({ expected, text }) => expected.keys && hasStrayBytes(text));
  if (inline) {
    const fix = inline.expected === testCase.transcript ? 'Give the case "transcript: PATH"' : 'Write "{ file: PATH }"';
    return `Its output is not UTF-8 text, so it cannot stand inside the spec. ${fix} in place of the text at line ${inline.expected.firstLine}.`;
  }
  if (revisions.some(({ text }) => fromVerbatim(text).length > MAX_TEXT_BYTES)) {
    return `Its output is past the limit on a transcript, ${sizeInWords(MAX_TEXT_BYTES)}.`;
  }
  return revisions.length === 0 && outcome.mismatch?.in === 'contains'
    ? 'The values in "contains" and "lacks" are yours to choose.'
    : revisions;
}

/** What a pipe or a written file is to be held to from now on. */
function reviseOutput(
  expected: Expected,
  actual: Content,
  options: CompareOptions,
  isStream: boolean,
  known: Words,
): Renewed {
  const [old, printed] = [verbatimOf(expected), verbatimOf(actual)];
  const withPatterns = isBinary(old) ? { text: '' } : expected;
  // A stray control character or accent in what is printed for a person must not make every byte count.
  const isForPerson =
    isStream && isText(old) && (isText(printed) || isUtf8Text(printed.replace(/[\0-\x08\x0e-\x1f]/g, '')));
  if (options.bytes === 'exact' || !(isForPerson || isUtf8Text(printed))) {
    const text = isBinary(printed)
      ? printed
      : revise(verbatimOf(withPatterns), { transcript: printed, typed: [] }, BYTE_FOR_BYTE, known);
    return { text, isVerbatim: true };
  }
  const text = revise(withPatterns.text, { transcript: actual.text, typed: [] }, options, known);
  return { text, isVerbatim: !isText(old) };
}
