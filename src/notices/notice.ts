// Whatever there is to say beside a score is a notice: a code and its facts. Its sentence is made last, from one table.

import { ABOUT_GRADES } from './about-grades.ts';
import { ABOUT_WORK } from './about-work.ts';
import { AUDIENCES, type Audience, type Topic, type Wording } from './topics.ts';

const TABLE = { ...ABOUT_WORK, ...ABOUT_GRADES };

export type Code = keyof typeof TABLE;
export type FactsOf<Name extends Code> = (typeof TABLE)[Name] extends Wording<infer Facts> ? Facts : never;

export type Notice = { [Name in Code]: { code: Name; facts: FactsOf<Name> } }[Code] & {
  /** The case or check that it is about, or another item of overrides.csv. */
  item?: string | undefined;
  /** `holds`: the student has no total until it is settled. With neither, it asks nothing. */
  state?: 'holds' | 'settled' | undefined;
};

export function isCode(word: string): word is Code {
  return Object.hasOwn(TABLE, word);
}

export function unsettled(notices: readonly Notice[]): Notice[] {
  return notices.filter(({ state }) => state !== 'settled');
}

export function holding(notices: readonly Notice[]): Notice[] {
  return notices.filter(({ state }) => state === 'holds');
}

export function noticeText({ code, facts }: Notice): string {
  return (TABLE[code] as Wording<unknown>).text(facts);
}

export function topicOf({ code }: Notice): Topic {
  return TABLE[code].topic;
}

/** Points may have been lost to us. */
export function isDoubt(notice: Notice): boolean {
  return topicOf(notice) === 'doubt' || notice.code === 'misnamed-file';
}

export function audienceOf(notice: Notice): Audience {
  return AUDIENCES[topicOf(notice)];
}

/** The sentences of those on these topics, each once. */
export function textsOn(notices: readonly Notice[], ...topics: Topic[]): string[] {
  return [...new Set(notices.filter((each) => topics.includes(topicOf(each))).map(noticeText))];
}
