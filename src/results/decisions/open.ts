import { holding, isDoubt, type Notice, topicOf } from '../../notices/notice.ts';
import { findingInWords } from '../explain.ts';
import { partsOf } from '../score.ts';
import { caseState, checkState, hasEffect } from '../state.ts';
import type { Result } from '../types.ts';

/** Why parts have no score, which only a score settles, beside the notices of the run that ask nothing. */
export function whatIsOpen(result: Result, asked: readonly Notice[]): Notice[] {
  const isSet = hasEffect(result, 'sets');
  const isUndecided = result.cases.some((each) => caseState(each) === 'undecided');
  const ofRun = result.notices.flatMap((notice): Notice | [] => {
    if (isDoubt(notice)) return [];
    if (topicOf(notice) !== 'no-file' || result.cases[0]?.verdict !== 'undecided') return notice;
    return { ...notice, state: isUndecided && !isSet ? 'holds' : 'settled' };
  });
  const open = (isSet ? [] : partsOf(result)).flatMap((part): Notice | [] => {
    const { name } = part;
    const state = 'findings' in part ? checkState(part, result) : caseState(part);
    const isAsked = holding(asked).some(({ code, item }) => code === 'changed' && item === name);
    if (state === 'unmarked') return isAsked ? [] : { code: 'unmarked', facts: { name }, item: name };
    // The case that it waits for has a notice of its own.
    if ('verdict' in part && part.unmet && part.verdict !== 'error') return [];
    const [finding] = 'findings' in part ? part.findings : [];
    const message = 'findings' in part ? finding && `${name}: ${findingInWords(finding)}` : part.message;
    return state === 'error'
      ? { code: 'error', facts: { message: message ?? `${name} could not be graded.` }, item: name }
      : [];
  });
  return [...ofRun, ...open.map((notice) => ({ ...notice, state: 'holds' as const }))];
}
