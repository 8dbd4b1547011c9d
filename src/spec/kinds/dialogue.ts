import * as z from 'zod';
import { patternMistakes } from '../../compare/pattern.ts';
import { key, keyTable, refuseBoth, refuseKey } from '../keys/key.ts';
import { expectedText, filled, oneOrMany, text } from '../keys/values.ts';
import { checksOutput, type DialogueCase } from '../types.ts';
import type { CaseKind } from './build.ts';

const value = filled.superRefine((written, context) => {
  for (const { message } of patternMistakes(written)) context.addIssue({ code: 'custom', message });
});

const anyOf = z
  .array(expectedText)
  .min(1, 'This is empty. List the outputs that are right.')
  .describe('The right outputs, each as text or as `{ file: PATH }`.');

export const dialogueKind: CaseKind<DialogueCase> = {
  keys: keyTable<DialogueCase, 'expect'>({
    transcript: key({
      schema: filled.describe('A file with the expected transcript.'),
      read: (file, { io }, { keys, reader }) => ({ transcript: reader.expected({ file }, keys, io) }),
      write: ({ transcript, alternatives }, references) =>
        transcript && !alternatives ? Object(references.expected(transcript)).file : undefined,
    }),
    expect: key({
      schema: z
        .union([text, z.strictObject({ 'any-of': anyOf })])
        .describe(
          'The expected transcript itself, in place of `transcript`. Or `{ any-of: [TEXT, { file: PATH }] }`, where several are right.',
        ),
      read(written, { io }, { keys, reader }): Partial<DialogueCase> {
        if (typeof written === 'string') return { transcript: reader.expected(written, keys, io) };
        const [transcript, ...alternatives] = written['any-of'].map((each, index) =>
          reader.expected(each, [...keys, 'any-of', index], io),
        );
        return { transcript, alternatives };
      },
      write({ transcript, alternatives }, references) {
        if (transcript && alternatives)
          return { 'any-of': [transcript, ...alternatives].map((each) => references.expected(each)) };
        const written = transcript && references.expected(transcript);
        return typeof written === 'string' ? written : undefined;
      },
    }),
    contains: oneOrMany(value).describe(
      'Values that the program must print, in this order. Each must stand whole, so `253` is not found in `1253`, `-253` or `253.5`. Typed input does not count. A value may have patterns.',
    ),
    lacks: oneOrMany(value).describe(
      'Values that the program must not print. They are looked for as in `contains`, but words that meet across a line break do not count, unless the value has that break or a regular expression matches it. A program that prints nothing passes this, so check something else too.',
    ),
  }),

  start: (common) => ({ ...common, kind: 'dialogue' }),

  complete(testCase, written, at) {
    const { keys, reader } = at;
    refuseBoth(written, at, 'expect', 'transcript');
    if (testCase.judge && testCase.alternatives) {
      refuseKey(at, 'expect', 'This case has a "judge", which takes one expected text. Remove "any-of", or the judge.');
    }
    // A step that expects nothing has only to end well.
    const checksExit = written.exit !== undefined || keys.at(-2) === 'steps';
    if (
      checksOutput(testCase) ||
      checksExit ||
      testCase.signal ||
      testCase.skip ||
      (written.show && !reader.updating)
    ) {
      return testCase;
    }
    if (!reader.updating) {
      reader.report(
        keys,
        'This case checks nothing. Run `nim test --update` to record its transcript, or add "transcript", "expect", "contains", "lacks", "writes" or "exit".',
      );
    }
    return { ...testCase, transcript: { ...reader.expected('', [...keys, 'expect']), missing: true } };
  },
};
