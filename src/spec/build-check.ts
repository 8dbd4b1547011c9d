import { listOf } from '../base/words.ts';
import { type Check, forbidsAnything, needsParseTree, TEXT_RULES } from '../checks/check.ts';
import { mayRead, patternsOf } from '../checks/files.ts';
import { BLANK_CHECK, CHECK_KEYS } from './keys/check.ts';
import { type KeyPlace, readKeys, type Written } from './keys/key.ts';

/** `required` is `submission.files`. */
export function buildCheck(written: Written, at: KeyPlace, required: readonly string[] = []): Check {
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
  refuseUnreadable(check, written, patternsOf(check, required), at);
  // What is forbidden is only flagged, unless the spec puts a price on it.
  const isPriced = written.points !== undefined || written.penalty !== undefined;
  return !isPriced && (rules.length > 0 || run || manual) ? { ...check, points: 1 } : check;
}

/** A check with no file that it can read would give everyone nothing. */
function refuseUnreadable(
  check: Check,
  written: Written,
  patterns: readonly string[],
  { keys, reader }: KeyPlace,
): void {
  if (check.manual || patterns.length === 0 || patterns.some((pattern) => mayRead(check, pattern))) {
    return;
  }
  const files = listOf(patterns, 'or');
  if (!needsParseTree(check)) {
    reader.report(
      keys,
      `This check has no source to read, as it passes over data such as ${files}. Name what it should read in "files".`,
    );
    return;
  }
  const refuse = (place: (string | number)[], what: string, part?: 'key') =>
    reader.report(
      [...keys, ...place],
      `${what} reads only Python files (.py), so it cannot apply to ${files}. Remove it, or check with a linter by "run".`,
      part,
    );
  for (const [index, rule] of check.rules.entries()) {
    if (!TEXT_RULES.some((each) => each === rule)) {
      refuse(['rule', index], `The rule "${rule}"`);
    }
  }
  for (const key of ['forbid', 'forbid-imports', 'forbid-calls'].filter((each) => written[each] !== undefined)) {
    refuse([key], `"${key}"`, 'key');
  }
}
