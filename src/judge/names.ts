// `{{=name}}` across all the expected texts of one run. They are read in the order in which they are compared. Pure.

import { oneLine } from '../base/text/transcript.ts';
import { wordsInValues } from '../compare/contains/contains.ts';
import { asText } from '../compare/options.ts';
import { verbatimOf } from '../compare/output.ts';
import { hasNames } from '../compare/pattern.ts';
import type { Actual } from '../compare/prompts.ts';
import { learnWords, NO_WORDS, type Words, withWords } from '../compare/words.ts';
import { adapterOf, callsOf } from '../spec/kinds/calls.ts';
import { type CallsCase, type Case, type Expected, expectedTextsOf, withExpected } from '../spec/types.ts';
import { returnedBy } from './marks.ts';
import type { CaseRun } from './outcome.ts';
import { counterpartsOf, outputOf, plainOutput } from './output.ts';

type Pair = [expected: string, actual: Actual];

export function withNamesFrom<Kind extends Case>(testCase: Kind, run: CaseRun): Kind {
  return namesFilledIn(testCase, wordsAfter(testCase, run));
}

export function wordsAfter(testCase: Case, run: CaseRun, known: Words = NO_WORDS): Words {
  if (!usesNames(testCase)) return known;
  const { compare, contains = [] } = testCase;
  const others = counterpartsOf(testCase, outputOf(run)).flatMap((each): Pair[] => {
    if ('shown' in each) return [[each.expected.text, each.shown]];
    if ('problem' in each.sent) return [];
    return [pairOf(each.expected.text, compare.bytes === 'exact' ? verbatimOf(each.sent) : each.sent.text)];
  });
  const pairs = [...(testCase.kind === 'calls' ? pairsInCalls(testCase, run) : []), ...others];
  const options = asText(compare);
  const inTexts = pairs.reduce((words, [expected, actual]) => learnWords(expected, actual, options, words), known);
  return wordsInValues(contains, plainOutput(testCase, outputOf(run)), options, inTexts);
}

/** The very same case, if there is nothing to fill in. */
export function namesFilledIn<Kind extends Case>(testCase: Kind, words: Words): Kind {
  if (words.size === 0 || !usesNames(testCase)) return testCase;
  const [contains, lacks] = [testCase.contains, testCase.lacks].map((values) =>
    values?.map((value) => withWords(value, words, testCase.compare)),
  );
  return { ...withExpected(testCase, (expected) => filledIn(expected, words, testCase)), contains, lacks };
}

export function filledIn(expected: Expected, words: Words, { compare }: Case): Expected {
  const { text, verbatim } = expected;
  return {
    ...expected,
    text: withWords(text, words, compare),
    verbatim: verbatim && withWords(verbatim, words, compare),
  };
}

function usesNames(testCase: Case): boolean {
  const { contains = [], lacks = [] } = testCase;
  return [...expectedTextsOf(testCase).map(({ text }) => text), ...contains, ...lacks].some(hasNames);
}

/** What each call prints, and then its value or its exception's message. */
function pairsInCalls(testCase: CallsCase, { report }: CaseRun): Pair[] {
  return callsOf(testCase).flatMap(({ printed, result: wanted }, index) => {
    const made = report?.calls.get(index);
    if (!made) return [];
    const pairs: Pair[] = [[printed?.text ?? '', { transcript: made.printed, typed: made.typed }]];
    const value = returnedBy(made, adapterOf(testCase)?.notation ?? {});
    if (wanted && 'value' in wanted && value) {
      // The spec may quote its strings in another way than the runner does.
      const spellings = [wanted.value, ...['"', "'"].map((mark) => wanted.value.replace(/["']/g, mark))];
      pairs.push(...spellings.map((spelling) => pairOf(spelling, value.text)));
    }
    if (wanted && 'exception' in wanted && made.result.kind === 'raised') {
      pairs.push(pairOf(wanted.message ?? '', oneLine(made.result.message)));
    }
    return pairs;
  });
}

function pairOf(expected: string, transcript: string): Pair {
  return [expected, { transcript, typed: [] }];
}
