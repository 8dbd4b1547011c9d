// `{{=name}}` across all the expected texts of one run. They are read in the order in which they are compared. Pure.
import { asText } from '../compare/options.ts';
import { type Content, fileContent, verbatimOf } from '../compare/output.ts';
import { hasNames } from '../compare/pattern.ts';
import type { Actual } from '../compare/prompts.ts';
import { learnWords, NO_WORDS, type Words, withWords } from '../compare/words.ts';
import { type DialogueCase, type Expected, expectedTextsOf, screensOf, withExpected } from '../spec/types.ts';
import { streamsOf } from './matcher.ts';
import type { CaseRun } from './outcome.ts';

export function wordsAfter(testCase: DialogueCase, run: CaseRun, known: Words = NO_WORDS): Words {
  if (!usesNames(testCase)) return known;
  const { compare, transcript, stderr, writes, io } = testCase;
  const asActual = (content: Content): Actual => ({
    transcript: compare.bytes === 'exact' ? verbatimOf(content) : content.text,
    typed: [],
  });
  const streams = streamsOf(run);
  const pairs: [Expected | undefined, Actual][] = [
    ...screensOf(testCase).map((screen, index): [Expected, Actual] => [
      screen,
      asActual({ text: run.played?.screens[index] ?? '' }),
    ]),
    [transcript, io === 'pipe' ? asActual(streams.stdout) : { ...run, endsInPrompt: run.ending.kind === 'waiting' }],
    [stderr, asActual(streams.stderr)],
    ...Object.entries(writes).map(([name, expected]): [Expected, Actual] => {
      const left = run.written[name];
      return [expected, asActual(fileContent(typeof left === 'string' ? left : ''))];
    }),
  ];
  return pairs.reduce(
    (words, [expected, actual]) => learnWords(expected?.text ?? '', actual, asText(compare), words),
    known,
  );
}

/** The very same case, if there is nothing to fill in. */
export function namesFilledIn(testCase: DialogueCase, words: Words): DialogueCase {
  if (words.size === 0 || !usesNames(testCase)) return testCase;
  return withExpected(testCase, (expected) => filledIn(expected, words, testCase));
}

export function filledIn(expected: Expected, words: Words, { compare }: Pick<DialogueCase, 'compare'>): Expected {
  const { text, verbatim } = expected;
  return {
    ...expected,
    text: withWords(text, words, compare),
    verbatim: verbatim && withWords(verbatim, words, compare),
  };
}

function usesNames(testCase: DialogueCase): boolean {
  return expectedTextsOf(testCase).some(({ text }) => hasNames(text));
}
