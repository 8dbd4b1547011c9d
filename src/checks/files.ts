// Which of a submission's files a check reads.

import { extname } from 'pathe';
import { isAskedFor, isGlob } from '../base/disk/globs.ts';
import { scriptName } from '../base/disk/notebook-names.ts';
import { LANGUAGES, languageAmong, languageOf } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { type Check, isTreeRule, needsParseTree, type RuleName } from './check.ts';

const DATA = /\.(?:txt|md|csv|json|pdf|docx?|png|jpe?g|zip)$/i;

/** The names and globs that it is pointed at. None means every file. */
export function patternsOf(check: Check, required: readonly string[]): readonly string[] {
  return (check.files.length > 0 ? check.files : required).map(scriptName);
}

/** Data is read only by a check that names it, and a parse tree needs a language that we know. */
export function canRead(check: Check, name: string): boolean {
  const isData = check.files.length === 0 && DATA.test(name);
  return !isData && (!needsParseTree(check) || languageOf(name) !== undefined);
}

/** Whether a name or glob can stand for a file that the check reads. */
export function mayRead(check: Check, pattern: string): boolean {
  if (hasPlainEnding(pattern)) {
    return canRead(check, pattern);
  }
  return !needsParseTree(check) || languagesFor([pattern]).length > 0;
}

/** Those that files with these names and globs may be in. With no names, or with a pattern for an ending, any may. */
export function languagesFor(patterns: readonly string[]): Language[] {
  const endings = LANGUAGES.flatMap(({ extensions }) => extensions).map((ending) => `a${ending}`);
  const names = patterns.flatMap((pattern) => {
    const ending = extname(pattern);
    if (hasPlainEnding(pattern)) {
      return pattern;
    }
    return /^\.\{[\w,]+\}$/.test(ending) ? endings.filter((name) => isAskedFor(name, [`*${ending}`])) : endings;
  });
  // Headers alone may be either C's or C++'s.
  const company = names.some((name) => name.endsWith('.c')) ? [] : ['a.cpp'];
  const mayBeIn = (language: Language) =>
    names.some((name) => languageOf(name) === language || languageAmong(name, company) === language);
  return LANGUAGES.filter((language) => patterns.length === 0 || mayBeIn(language));
}

/** The parts of a check that none of these languages has, each with its key and its place in that key's list. */
export function inapplicable(check: Check, languages: readonly Language[]) {
  const hasRule = (rule: RuleName) =>
    !isTreeRule(rule) || languages.some(({ grammar }) => rule !== 'section-order' || grammar.queries.definition);
  const rules = check.rules.flatMap((name, index) => (hasRule(name) ? [] : { key: 'rule', index, name }));
  const constructs = (['forbid', 'require'] as const).flatMap((key) =>
    (check[key] ?? []).flatMap((name, index) =>
      languages.some(({ grammar }) => grammar.constructs[name]) ? [] : { key, index, name },
    ),
  );
  return [...rules, ...constructs];
}

function hasPlainEnding(pattern: string): boolean {
  return !isGlob(pattern) || /^\.\w+$/.test(extname(pattern));
}
