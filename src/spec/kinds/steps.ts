import * as z from 'zod';
import { pick } from '../../base/pick.ts';
import { CASE_KEYS } from '../keys/case.ts';
import { changedKeys, type KeyTable, key, schemaOf, writeKeys } from '../keys/key.ts';
import type { CaseFields, DialogueCase, StepsCase } from '../types.ts';
import { buildOfKind, type CaseKind } from './build.ts';
import { dialogueKind } from './dialogue.ts';

const OF_THE_WHOLE_CASE =
  'name points layout-credit credit extra-credit needs files module seed show hidden hint skip skip-unless'.split(' ');

const STEP_KEYS: KeyTable<DialogueCase> = {
  ...pick(CASE_KEYS, (name) => !OF_THE_WHOLE_CASE.includes(name)),
  ...dialogueKind.keys,
};

export const stepsKind: CaseKind<StepsCase> = {
  keys: {
    steps: key({
      schema: z
        .array(schemaOf(STEP_KEYS))
        .min(1, 'This is empty. Add a step, or remove the key.')
        .describe(
          'Several runs that take place in order, in one fresh folder and `HOME`. The first that fails ends the case.',
        ),
      read: (steps, base, at) => ({
        steps: steps.map((step, index) =>
          buildOfKind(dialogueKind, defaultsOf(base), step, { ...at, keys: [...at.keys, index] }),
        ),
      }),
      write(testCase, references) {
        const usual = writeKeys(STEP_KEYS, defaultsOf(testCase), references);
        return testCase.steps.map((step) => changedKeys(writeKeys(STEP_KEYS, step, references), usual));
      },
    }),
  },
  refuses: ['input', 'input-file', 'stderr', 'exit', 'signal', 'end', 'judge'],

  start: (common) => ({ ...common, kind: 'steps', steps: [], judge: undefined }),

  complete: (testCase) => testCase,
};

/** The files that the case as a whole must leave, or not, are looked at only after its last step. */
function defaultsOf(testCase: CaseFields): DialogueCase {
  const { steps: _, ...common } = testCase as StepsCase;
  return { ...common, kind: 'dialogue', credit: undefined, writes: {}, absent: undefined };
}
