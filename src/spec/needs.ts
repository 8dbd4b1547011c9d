// The mistakes that `needs` can hold, which show only in the spec as a whole.

import { quote } from '../base/text/visible.ts';
import { firstFew, suggest } from '../base/text/words.ts';
import { inOrderOfNeeds } from '../results/needs.ts';
import type { SpecReader } from './reader.ts';
import type { Case } from './types.ts';

const MAX_SUGGESTIONS = 100;

export function refuseBadNeeds(cases: readonly Case[], checks: readonly { name: string }[], reader: SpecReader): void {
  const byName = new Map(cases.map((each) => [each.name, each]));
  for (const [index, { name, needs = [] }] of cases.entries()) {
    for (const [at, need] of needs.entries()) {
      if (byName.has(need) || reader.mistakes.length > MAX_SUGGESTIONS) continue;
      const others = [...byName.keys()].filter((other) => other !== name);
      const message = checks.some((check) => check.name === need)
        ? `${quote(need)} is a check, and only a case can be needed. Remove it, or give the check a "penalty".`
        : `There is no case ${quote(need)}. ${others.length > 0 ? suggest(need, others) : 'Add it, or remove this.'}`;
      reader.report(['cases', index, 'needs', at], message);
    }
  }

  const ordered = new Set(inOrderOfNeeds(cases).map(({ name }) => name));
  const isStuck = (name: string) => byName.has(name) && !ordered.has(name);
  const seen = new Set<string>();
  for (const start of [...byName.keys()].filter(isStuck)) {
    const path: string[] = [];
    let name = start;
    for (; !seen.has(name); name = byName.get(name)?.needs?.find(isStuck) ?? name) {
      seen.add(name);
      path.push(name);
    }
    if (!path.includes(name)) continue;
    const circle = [...firstFew(path.slice(path.indexOf(name) + 1).map(quote), 8, () => '…'), quote(name)];
    reader.report(
      ['cases', cases.findIndex((each) => each.name === name), 'needs'],
      `These needs go in a circle: ${quote(name)} needs ${circle.join(', which needs ')}. Remove one of them.`,
    );
  }
}
