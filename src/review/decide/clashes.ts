// Picking one of the marks that a merge found at odds.

import { groupBy } from '../../base/group-by.ts';
import type { FactsOf } from '../../notices/notice.ts';
import { mistakeOf, type Row, SOURCES } from '../../results/decisions/entries.ts';
import { MARK, withStrands } from '../../results/decisions/lineage.ts';
import { amountOf, backValue, effectOf } from '../../results/decisions/values.ts';
import { symptomIdsOf } from '../../results/mistakes/credit.ts';
import type { Result } from '../../results/types.ts';
import { type Decision, type Desk, editOf } from './desk.ts';

export type Clash = FactsOf<'clash'> & { item: string };

export function clashesOf({ notices }: Result): Clash[] {
  return notices.flatMap((notice) =>
    notice.code === 'clash' && notice.state === 'holds' ? { ...notice.facts, item: notice.item ?? '' } : [],
  );
}

/** Each of the marks, and last all their rows together, where those can stand side by side and make another mark. */
export function choicesIn({ marks, strand, item }: Clash): (readonly Row[])[] {
  const each = marks.map(({ rows }) => rows);
  const alike = groupBy(each.flat(), ({ value, comment }) => JSON.stringify([value, comment]));
  const all = [...alike.values()].flatMap((same) => same.slice(0, 1));
  const effects = all.map(({ value = '' }) => effectOf(amountOf(value, item)));
  const reasons = all.flatMap(({ comment }) => comment || []);
  const isAnother =
    strand === MARK &&
    each.every((rows) => rows.length < all.length) &&
    effects.includes('adjusts') &&
    effects.filter((effect) => effect !== 'adjusts').length <= 1 &&
    new Set(reasons).size === reasons.length;
  return isAnother ? [...each, all] : each;
}

/** The clashes of these students in which the same people gave the same marks, for the same item or mistake. */
export function clashesLike({ groups }: Desk, results: readonly Result[], clash: Clash): Clash[] {
  const gistOf = ({ item, strand, marks }: Clash) => {
    const mistake = mistakeOf({ source: strand });
    const group = mistake && groups.find((each) => symptomIdsOf(each).has(mistake))?.key;
    const given = marks.map(({ rows }) => rows.map(({ value, comment, by }) => [value, by, !group && comment]));
    return JSON.stringify([group || [item, strand], given]);
  };
  const gist = gistOf(clash);
  const alike = results.flatMap(clashesOf).filter((each) => gistOf(each) === gist);
  return [...new Map(alike.map((each) => [placeOf(each), each])).values()];
}

/** `choice` is into `choicesIn`. The `ok` records who picked, and answers that clash alone. */
export function pick(clashes: readonly Clash[], choice: number): Decision {
  return (desk) => {
    const picked = [...groupBy(clashes, ({ student, item }) => `${student}\n${item}`).values()].flatMap((same) => {
      const { student = '', item = '' } = same[0] ?? {};
      const settles = same.map(({ id }) => id);
      const chosen = new Map(same.map((clash) => [clash.strand, choicesIn(clash)[choice] ?? []] as const));
      return editOf(desk, 'overrides', [student, item], (rows) => [
        ...withStrands('overrides', rows, choice === 0 ? new Map() : chosen),
        { value: 'ok', source: SOURCES.clash, about: { settles } },
      ]);
    });
    return [...picked, ...lastCredits(desk, clashes, choice)];
  };
}

/** A merge lists both credits for a mistake. Once its last clash is settled, latecomers are offered the one that was picked. */
function lastCredits(desk: Desk, clashes: readonly Clash[], choice: number) {
  const settled = new Set(clashes.map(placeOf));
  const open = desk.all.results.flatMap(clashesOf).filter((each) => !settled.has(placeOf(each)));
  return [...new Map(clashes.map((each) => [each.strand, each])).values()].flatMap((clash) => {
    const mistake = mistakeOf({ source: clash.strand });
    if (!mistake || open.some(({ strand }) => strand === clash.strand)) return [];
    const [given] = choicesIn(clash)[choice] ?? [];
    const isPicked = ({ credit = '', comment = '' }: Row) =>
      (given?.value === 'ok' ? backValue(0) : given?.value) === backValue(Number.parseFloat(credit)) &&
      (given?.comment ?? '').endsWith(comment);
    return editOf(desk, 'mistakes', [mistake], (rows) =>
      given && !rows.some(isPicked) ? rows : rows.filter(isPicked),
    );
  });
}

function placeOf({ student, item, strand }: Clash): string {
  return JSON.stringify([student, item, strand]);
}
