// A question holds a total back until `ok` answers it. An `ok` answers only what was asked when it was given, so one
// that was given last week does not let this week's doubt through.

import { once } from '../../base/once.ts';
import { shortHash } from '../../base/short-hash.ts';
import { type Code, type Notice, topicOf } from '../../notices/notice.ts';
import { type About, EVERYONE, ITEMS, mistakeOf, SOURCES } from './entries.ts';
import type { OverrideRow } from './overrides.ts';

export interface Question {
  notice: Notice;
  /** The facts that an answer rests on. With others, it is asked again. */
  seen: unknown;
  /** An `ok` on each of these answers it, as one on the total does. Default: the notice's own item. */
  items?: readonly string[];
}

/** Who somebody is must be asked of each member of a team. */
export function isPersonal(code: string): boolean {
  return code === 'roster-guess' || code === 'not-on-roster';
}

const answeredBy = once(({ settles }: About) => new Set(settles));

/** The questions about one student. */
export class Questions {
  readonly notices: Notice[] = [];
  /** The questions that each `ok` answers. */
  readonly answers = new Map<OverrideRow, string[]>();
  /** The codes of those that an `ok` has answered. */
  readonly answered = new Set<Code>();
  private readonly oks: readonly OverrideRow[];
  /** The items on which a new `ok` has brought a row back. Whether that gives too much has yet to be asked. */
  private readonly revived = new Set<string | undefined>();

  /** `rows` are this student's and everyone's. */
  constructor(
    private readonly id: string,
    rows: readonly OverrideRow[],
  ) {
    this.oks = rows.filter((row) => row.amount === 'ok' && !mistakeOf(row));
  }

  /** Gives whether it has been answered. One that `isMoot` needs no answer, and one that `mayWait` holds nothing. */
  ask({ notice, seen, ...rest }: Question, { isMoot = false, mayWait = false } = {}): boolean {
    const items = rest.items ?? (notice.item === undefined ? [] : [notice.item]);
    // The doubts about one failure are answered together, however they are worded or told apart.
    const key = shortHash([this.id, topicOf(notice) === 'doubt' ? 'doubt' : notice.code, seen]);
    const isInReach = ({ student, item, source }: OverrideRow) =>
      (student === this.id || student === EVERYONE || !isPersonal(notice.code)) &&
      (item === ITEMS.total || items.includes(item)) &&
      !(notice.code === 'over-maximum' && this.revived.has(notice.item)) &&
      (!source?.startsWith(SOURCES.notice) || source === SOURCES.notice + notice.code);
    const oks = this.oks.filter((row) => (row.about?.settles ? answeredBy(row.about).has(key) : isInReach(row)));
    for (const row of oks) this.answers.set(row, [...(this.answers.get(row) ?? []), key]);
    if (notice.code === 'changed' && oks.some(({ about }) => !about?.settles)) this.revived.add(notice.item);

    const isOn = (item: string) => oks.some((row) => row.item === item);
    const isAnswered = isOn(ITEMS.total) || (items.length > 0 && items.every(isOn));
    const open = mayWait ? undefined : 'holds';
    this.notices.push({ ...notice, state: isAnswered || isMoot ? 'settled' : open });
    if (isAnswered) this.answered.add(notice.code);
    return isAnswered;
  }

  /** A total that is set makes the questions about its parts moot. `count` is how many there were. */
  close(count: number): void {
    for (const notice of this.notices.slice(0, count)) notice.state = 'settled';
  }
}
