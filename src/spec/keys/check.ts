import { type Check, forbidsAnything } from '../../checks/check.ts';
import type { WrittenCheck } from '../schema.ts';
import type { Keys } from '../types.ts';
import type { Report } from '../validate.ts';

export function buildCheck(written: WrittenCheck, keys: Keys, report: Report): Check {
  const rules = written.rule ?? [];
  const manual = written.manual ?? false;
  const check: Check = {
    name: written.name,
    // What is forbidden is only flagged, unless the spec puts a price on it.
    points: written.points ?? (written.penalty === undefined && (rules.length > 0 || written.run || manual) ? 1 : 0),
    penalty: written.penalty ?? 0,
    files: written.files ?? [],
    rules,
    maxLineLength: written['max-line-length'] ?? 80,
    mentions: written.mentions ?? [],
    forbid: written.forbid ?? [],
    forbidImports: written['forbid-imports'] ?? [],
    forbidCalls: written['forbid-calls'] ?? [],
    run: written.run,
    manual,
  };
  const kinds = [rules.length > 0 || forbidsAnything(check), check.run !== undefined, manual].filter(Boolean).length;
  if (kinds === 0) report(keys, 'This check checks nothing. Add "rule", "forbid", "run" or "manual: true".');
  if (kinds > 1) report(keys, 'A check has rules, or "run", or "manual: true". Split this one.');
  if (written['max-line-length'] !== undefined && !rules.includes('line-length')) {
    report([...keys, 'max-line-length'], 'This has no effect without "rule: line-length". Add that.', 'key');
  }
  if (written.mentions && !rules.includes('header')) {
    report([...keys, 'mentions'], 'This has no effect without "rule: header". Add that.', 'key');
  }
  return check;
}
