// Of the states that copies have of one strand, those that still count. Several are a clash.

import { shortHash } from '../../base/short-hash.ts';
import type { Row } from '../../results/decisions/entries.ts';
import { contentIn, isOfKind, joined, KINDS, type Version } from '../../results/decisions/lineage.ts';

/** Gives the one that stands for both, if there is one. */
type Rule = (a: Version, b: Version) => Version | undefined;

/** What stands for the first stays first. `isCurrent`: the row is about the work as it is here. */
export function surviving(all: readonly Version[], mayClash: boolean, isCurrent: (row: Row) => boolean): Version[] {
  const agree: Rule = (a, b) => {
    const isOther = b.rows.length > a.rows.length || (!a.rows.every(isCurrent) && b.rows.every(isCurrent));
    const [kept, other] = isOther ? [b, a] : [a, b];
    const step = `${contentIn(head(kept))}.${KINDS.agreed}${shortHash([head(a), head(b)].sort())}`;
    return { ...withAnswers(kept, other), line: [...joined(other.line, kept.line), step] };
  };
  const rules: Rule[] = [
    (a, b) => (head(a) === head(b) ? over(withAnswers(a, b), b) : undefined),
    eitherWay((later, earlier) => later.line.includes(head(earlier)) && !earlier.line.includes(head(later))),
    (a, b) => (contentIn(head(a)) === contentIn(head(b)) ? agree(a, b) : undefined),
    eitherWay((kept, other) => cameToNothing(other, kept) && !cameToNothing(kept, other)),
    (a, b) => (mayClash ? undefined : agree(a, b)),
  ];
  let versions = all.filter(({ line }) => line.length > 0);
  for (let fewer = fewerBy(rules, versions); fewer; fewer = fewerBy(rules, versions)) versions = fewer;
  return versions;
}

export function head({ line }: Pick<Version, 'line'>): string {
  return line.at(-1) ?? '';
}

function fewerBy(rules: readonly Rule[], versions: readonly Version[]): Version[] | undefined {
  for (const rule of rules) {
    for (const [first, a] of versions.entries()) {
      for (const [second, b] of versions.entries()) {
        const both = first < second && rule(a, b);
        if (both) return versions.with(first, both).toSpliced(second, 1);
      }
    }
  }
  return undefined;
}

function eitherWay(wins: (winner: Version, loser: Version) => boolean): Rule {
  return (a, b) => {
    if (wins(a, b)) return over(a, b);
    return wins(b, a) ? over(b, a) : undefined;
  };
}

function over(winner: Version, loser: Version): Version {
  return { ...winner, line: joined(loser.line, winner.line) };
}

/** It was changed and changed back since the two parted, or taken back as the other was on its way. */
function cameToNothing(version: Version, other: Version): boolean {
  const parting = (a: Version, b: Version) => a.line.findLastIndex((step) => b.line.includes(step));
  const base = parting(version, other);
  const since = version.line.slice(base + 1);
  if (since.some((step) => isOfKind(step, 'confirmed'))) return false;
  if (version.rows.length === 0) {
    return base < 0 || other.line.slice(parting(other, version)).some((step) => contentIn(step) === '');
  }
  const isAsItWas = since.length > 1 && contentIn(head(version)) === contentIn(version.line[base]);
  return isAsItWas && !since.some((step) => isOfKind(step, 'agreed'));
}

/** Two `ok`s that read alike may have answered different questions. */
function withAnswers(version: Version, other: Version): Version {
  const rows = version.rows.map((row, index) => {
    const own = row.about?.settles ?? [];
    const settles = [...new Set([...own, ...(other.rows[index]?.about?.settles ?? [])])];
    return settles.length > own.length ? { ...row, about: { ...row.about, settles } } : row;
  });
  return { ...version, rows };
}
