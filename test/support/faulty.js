// Faulty Nim solutions, each an edit to examples/class/correct that the four official tests do not notice.
import { readFileSync } from 'node:fs';

export const CORRECT = readFileSync(new URL('../../examples/class/correct/proj02.py', import.meta.url), 'utf8');

const COUNT_RULE = 'count < 1 or count > MAX_TAKE or count > available';
const PILE_RULE = 'not (pile == 1 and pile_1 > 0 or pile == 2 and pile_2 > 0)';
const ASK_COUNT = 'count = int(input("Choose stones to remove from pile: "))';
const REFUSE_COUNT = 'print("Invalid number of stones. Please try again.")';
const REPLY_RULE = 'if pile == 1 and pile_2 > 0 or pile_1 == 0:';

const EDITS = {
  'takes three from two': [[' or count > available', '']],
  'takes one more than is there': [['count > available', 'count > available + 1']],
  'takes four': [['count > MAX_TAKE', 'count > MAX_TAKE + 1']],
  'has no limit': [[' or count > MAX_TAKE', '']],
  'takes zero': [['count < 1', 'count < 0']],
  'takes a negative count': [['count < 1', 'count == 0']],
  'checks no count': [[COUNT_RULE, 'False']],
  'checks a count only once': [[`while ${COUNT_RULE}`, `if ${COUNT_RULE}`]],
  'checks a pile only once': [[`while ${PILE_RULE}`, `if ${PILE_RULE}`]],
  'checks the count against both piles together': [['pile_1 if pile == 1 else pile_2', 'pile_1 + pile_2']],
  'checks the count against the larger pile': [['pile_1 if pile == 1 else pile_2', 'max(pile_1, pile_2)']],
  'checks the size of pile 1 only': [['pile_1 if pile == 1 else pile_2', 'pile_1 if pile == 1 else MAX_TAKE']],
  'checks the size only on the first try': [
    [`while ${COUNT_RULE}:`, `while ${COUNT_RULE}:\n            available = MAX_TAKE`],
  ],
  'takes what is there of too many': [
    [COUNT_RULE, 'count < 1 or count > MAX_TAKE'],
    [
      '        if pile == 1:\n            pile_1 -= count',
      '        count = min(count, available)\n        if pile == 1:\n            pile_1 -= count',
    ],
  ],
  'drops the sign of a count': [[ASK_COUNT, `count = abs(int(input("Choose stones to remove from pile: ")))`]],
  'refuses a count in silence': [[REFUSE_COUNT, 'pass']],
  'asks for the pile again after a bad count': [
    [`while ${COUNT_RULE}`, `if ${COUNT_RULE}`],
    [`${REFUSE_COUNT}\n            ${ASK_COUNT}`, `${REFUSE_COUNT}\n            continue`],
  ],
  'forgets to convert the second count': [
    [
      `${REFUSE_COUNT}\n            ${ASK_COUNT}`,
      `${REFUSE_COUNT}\n            count = input("Choose stones to remove from pile: ")`,
    ],
  ],
  'never asks again for a count': [[`${REFUSE_COUNT}\n            ${ASK_COUNT}`, REFUSE_COUNT]],
  'accepts an empty pile 2': [['pile == 2 and pile_2 > 0)', 'pile == 2)']],
  'accepts pile 0': [['pile == 2 and pile_2 > 0)', 'pile in (0, 2) and pile_2 > 0)']],
  'accepts a negative pile': [['not (pile == 1 and', 'not (abs(pile) == 1 and']],
  'refuses the last stone of pile 2': [['pile == 2 and pile_2 > 0)', 'pile == 2 and pile_2 > 1)']],
  'lets the computer take from an empty pile 2': [[REPLY_RULE, 'if pile == 1 or pile_1 == 0:']],
  'lets the computer take from the larger pile after pile 2': [
    [REPLY_RULE, 'if pile == 1 and pile_2 > 0 or pile_1 == 0 or pile_2 > pile_1:'],
  ],
  'misses a win on pile 1': [
    [
      '        if pile_1 + pile_2 == 0:\n            print("Player wins!")',
      '        if pile_1 + pile_2 == 0 and pile == 2:\n            print("Player wins!")',
    ],
  ],
  "never counts the player's second win": [['human_score += 1', 'human_score = 1']],
  "never counts the computer's second win": [['computer_score += 1', 'computer_score = 1']],
  "clears the player's score on a loss": [['computer_score += 1', 'computer_score += 1\n            human_score = 0']],
  'plays two games at most': [['while answer == 1:', 'while answer == 1 and human_score + computer_score < 2:']],
};

/** Name → source. */
export const FAULTY = Object.fromEntries(
  Object.entries(EDITS).map(([name, edits]) => [
    name,
    edits.reduce((source, [from, to]) => {
      if (!source.includes(from)) throw new Error(`The edit for "${name}" no longer applies.`);
      return source.replace(from, to);
    }, CORRECT),
  ]),
);
