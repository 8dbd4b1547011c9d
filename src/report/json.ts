// Results as docs/json.md describes them. The lists of sentences are made here, from the notices.

import { audienceOf, type Notice, noticeText, textsOn, topicOf, unsettled } from '../notices/notice.ts';
import type { Audience } from '../notices/topics.ts';
import { itemName } from '../results/decisions/entries.ts';
import type { CaseResult, Result, Results, Verdict } from '../results/types.ts';

export interface ReportedResults extends Omit<Results, 'notices' | 'results'> {
  warnings: string[];
  notices: ReportedNotice[];
  results: ReportedResult[];
}

type ReportedNotice = Notice & {
  audience: Audience;
  holds: boolean;
  text: string;
  student?: string | undefined;
};

export interface ReportedResult extends Omit<Result, 'notices' | 'cases'> {
  cases: ReportedCase[];
  guesses: string[];
  review: string[];
  doubts?: string[] | undefined;
}

/** Programs switch on the verdicts, so their list is closed. A case that is `blocked` has passed, and has `unmet` needs. */
export interface ReportedCase extends Omit<CaseResult, 'verdict'> {
  verdict: Exclude<Verdict, 'blocked'>;
}

export function unreported(each: ReportedCase): CaseResult {
  return each.unmet && each.verdict === 'passed' ? { ...each, verdict: 'blocked' } : each;
}

export function reported({ results, notices, ...shared }: Results): ReportedResults {
  const listed = (all: readonly Notice[], student?: string) =>
    unsettled(all).map(({ state, ...notice }) => ({
      ...notice,
      audience: audienceOf(notice),
      holds: state === 'holds',
      text: noticeText(notice),
      student,
      item: notice.item && itemName(notice.item),
    }));
  return {
    ...shared,
    warnings: notices.map(noticeText),
    notices: [...listed(notices), ...results.flatMap((result) => listed(result.notices, result.submission?.id))],
    results: results.map(({ notices: own, ...result }) => {
      const doubts = textsOn(own, 'cause', 'doubt');
      const questions = unsettled(own).filter((notice) => topicOf(notice) === 'question');
      const review = [...textsOn(own, 'no-file'), ...doubts, ...questions.map(noticeText)];
      const cases = result.cases.map((each) => ({
        ...each,
        verdict: each.verdict === 'blocked' ? 'passed' : each.verdict,
      }));
      return {
        ...result,
        cases,
        guesses: textsOn(own, 'files'),
        review,
        doubts: doubts.length > 0 ? doubts : undefined,
      };
    }),
  };
}

/** In pieces, a result to a line, so that a large class is never one string. */
export function* jsonReport(all: Results): Generator<string> {
  const { results, ...shared } = reported(all);
  yield `${toJson(shared).slice(0, -1)},"results":[`;
  for (const [index, result] of results.entries()) yield `${index > 0 ? ',' : ''}\n${toJson(result)}`;
  yield '\n]}\n';
}

/** JSON with nothing in it that a terminal, a CI log or an HTML page would act on. */
export function toJson(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|<|#(?=#\[)/g, escaped);
}
