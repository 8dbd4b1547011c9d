import { execaSync } from 'execa';
import { inDist } from '../base/package.ts';
import { listOf } from '../base/text/words.ts';
import { type Check, forbidsAnything, isTreeRule, needsParseTree, requiresAnything } from '../checks/check.ts';
import { inapplicable, languagesFor, mayRead, patternsOf } from '../checks/files.ts';
import { LANGUAGES, languagesInWords } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { BLANK_CHECK, CHECK_KEYS } from './keys/check.ts';
import { type KeyPlace, readKeys, refuseKey, type Written } from './keys/key.ts';

const TREE_KEYS = ['forbid', 'forbid-imports', 'forbid-calls', 'require', 'require-calls', 'query', 'naming', 'within'];
const RULE_OF_KEY = { 'max-line-length': 'line-length', mentions: 'header' } as const;

export function buildCheck(written: Written, at: KeyPlace): Check {
  const { keys, reader, required = [] } = at;
  const check = readKeys(CHECK_KEYS, written, BLANK_CHECK, at);
  const { rules, run, manual } = check;
  const isStyle = rules.length > 0 || check.naming !== undefined;
  const ways = [isStyle || forbidsAnything(check) || requiresAnything(check), run !== undefined, manual].filter(
    Boolean,
  ).length;
  if (ways === 0) {
    reader.report(
      keys,
      'This check checks nothing. Add "rule", "naming", "forbid", "require", "query", "run" or "manual: true".',
    );
  }
  if (ways > 1) reader.report(keys, 'A check has rules, or "run", or "manual: true". Split this one.');
  for (const [name, rule] of Object.entries(RULE_OF_KEY)) {
    if (written[name] === undefined || rules.includes(rule)) continue;
    refuseKey(at, name, `This has no effect without "rule: ${rule}". Add that.`);
  }
  const patterns = patternsOf(check, required);
  if (check.within !== undefined) refuseOutside(check, languagesFor(patterns), at);
  if (patterns.length === 0 || patterns.some((pattern) => mayRead(check, pattern))) {
    refuseInapplicable(check, languagesFor(patterns), at);
  } else if (!manual) {
    refuseUnreadable(check, written, listOf(patterns, 'or'), at);
  }
  // What is forbidden is only flagged, unless the spec puts a price on it.
  const isPriced = written.points !== undefined || written.penalty !== undefined;
  return !isPriced && (isStyle || requiresAnything(check) || run || manual) ? { ...check, points: 1 } : check;
}

/** What no function has in it would never be found there. */
function refuseOutside(
  { rules, run, manual, forbidImports }: Check,
  languages: readonly Language[],
  at: KeyPlace,
): void {
  const isIncluded = languages.length > 0 && languages.every(({ grammar }) => grammar.queries.macro);
  const [part] = [
    ...rules.filter((rule) => rule === 'header' || rule === 'section-order').map((rule) => `The rule "${rule}"`),
    ...(run ? ['A "run" command'] : []),
    ...(manual ? ['A manual check'] : []),
    ...(isIncluded && forbidImports.length > 0 ? ['An #include'] : []),
  ];
  if (part) refuseKey(at, 'within', `${part} is about whole files. Give it a check without "within".`);
}

/** A check with no file that it can read would give everyone nothing. */
function refuseUnreadable(check: Check, written: Written, files: string, { keys, reader }: KeyPlace): void {
  if (!needsParseTree(check)) {
    reader.report(
      keys,
      `This check has no source to read, as it skips data such as ${files}. Name what it should read in "files".`,
    );
    return;
  }
  const cannot = `reads only ${languagesInWords(LANGUAGES, 'and')}, so it cannot apply to ${files}. Remove it, or check with a linter by "run".`;
  for (const [index, rule] of check.rules.entries()) {
    if (isTreeRule(rule)) {
      reader.report([...keys, 'rule', index], `The rule "${rule}" ${cannot}`);
    }
  }
  for (const key of TREE_KEYS.filter((each) => written[each] !== undefined)) {
    reader.report([...keys, key], `"${key}" ${cannot}`, 'key');
  }
}

/** What a language lacks would never be found: everyone would meet a "forbid", and nobody a "require". */
function refuseInapplicable(check: Check, languages: readonly Language[], { keys, reader }: KeyPlace): void {
  for (const { key, index, name } of inapplicable(check, languages)) {
    const others = LANGUAGES.filter((each) => !inapplicable(check, [each]).some((part) => part.name === name));
    reader.report(
      [...keys, key, index],
      `"${name}" is for ${languagesInWords(others, 'and')}, so it cannot apply to ${languagesInWords(languages, 'or')}. Remove it, or say what you mean with "query".`,
    );
  }
  if (check.query === undefined) return;
  const words = [inDist('query-errors.js'), ...languages.map(({ name }) => name)];
  const { stdout: mistake } = execaSync(process.execPath, words, { input: check.query });
  if (mistake) reader.report([...keys, 'query'], mistake);
}
