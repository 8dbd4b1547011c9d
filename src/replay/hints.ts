// What the expected transcript can tell a driver that has to guess when the program waits.
import { linesOf, squash, textOf } from '../base/text/transcript.ts';
import { compare } from '../compare/compare.ts';
import { matcherOf } from '../judge/matcher.ts';
import type { Hints } from '../run/types.ts';
import type { Case } from '../spec/types.ts';

export function hintsFor(testCase: Case): Hints | undefined {
  const expected = matcherOf(testCase).transcript;
  // A program that leaves one right output may be following another.
  if (!expected || testCase.alternatives) return undefined;
  let lines: Set<string> | undefined;
  return {
    promptMatch(index, prompt, line) {
      lines ??= new Set(expected.lines.map(({ text }) => squash(text)));
      const input = testCase.input[index];
      if (input === undefined) return undefined;
      const { prompts, spaces } = testCase.compare;
      const isExpected = lines.has(squash(prompt + input));
      const expectedLine = expected.lines[line - 1]?.text;
      const isBlank = prompt.trim() === '';
      if (isBlank && expectedLine === input) return 'bare';
      if (!isExpected && prompts !== 'ignore' && (isBlank || expectedLine?.startsWith(prompt))) return 'due';
      if (!isExpected || isBlank) return undefined;
      // Before a bare Enter, the expected line does not show whether the prompt ends in a space.
      const isFixed = input.trim() !== '' && prompts !== 'ignore' && (spaces === 'exact' || spaces === 'trim');
      return isFixed && expectedLine === (prompt + input).trimEnd() ? 'whole' : 'alike';
    },
    hasDiverged({ transcript, typed }) {
      // The last line may be unfinished, and the one before it may turn out to be a prompt.
      const finished = linesOf(`${transcript}\n`).slice(0, -1);
      const mismatch = compare(expected, { transcript: textOf(finished), typed });
      const doubtful = testCase.compare.prompts === 'ignore' ? 1 : 0;
      return mismatch?.differences.some(({ actual }) => actual && actual.line <= finished.length - doubtful) ?? false;
    },
  };
}
