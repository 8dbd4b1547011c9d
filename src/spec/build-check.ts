import { type Check, forbidsAnything } from '../checks/check.ts';
import { BLANK_CHECK, CHECK_KEYS } from './keys/check.ts';
import { type KeyPlace, readKeys, type Written } from './keys/key.ts';

export function buildCheck(written: Written, at: KeyPlace): Check {
  const { keys, reader } = at;
  const check = readKeys(CHECK_KEYS, written, BLANK_CHECK, at);
  const { rules, run, manual } = check;
  const ways = [rules.length > 0 || forbidsAnything(check), run !== undefined, manual].filter(Boolean).length;
  if (ways === 0) reader.report(keys, 'This check checks nothing. Add "rule", "forbid", "run" or "manual: true".');
  if (ways > 1) reader.report(keys, 'A check has rules, or "run", or "manual: true". Split this one.');
  for (const [name, rule] of [
    ['max-line-length', 'line-length'],
    ['mentions', 'header'],
  ] as const) {
    if (written[name] === undefined || rules.includes(rule)) continue;
    reader.report([...keys, name], `This has no effect without "rule: ${rule}". Add that.`, 'key');
  }
  // What is forbidden is only flagged, unless the spec puts a price on it.
  const isPriced = written.points !== undefined || written.penalty !== undefined;
  return !isPriced && (rules.length > 0 || run || manual) ? { ...check, points: 1 } : check;
}
