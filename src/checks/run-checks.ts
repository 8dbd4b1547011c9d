// A submission's files → the outcomes of the spec's checks.
import type { NamedFile } from '../base/disk/files.ts';
import { isAskedFor } from '../base/disk/globs.ts';
import { decodeText } from '../base/text/encoding.ts';
import { sizeInWords } from '../base/text/words.ts';
import { causeOf } from '../base/user-error.ts';
import { languageAmong, languageOf } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { lineOf, type SourceTree } from '../languages/tree.ts';
import type { CheckOutcome, Finding, Outcome } from '../results/types.ts';
import { applyRules, hasOwnCode, sourceFile } from './apply-rules.ts';
import {
  aboutAll,
  type Check,
  checkOutcome,
  type Identity,
  judgeFindings,
  needsParseTree,
  type SourceFile,
} from './check.ts';
import { type Checker, runLinter, syntaxErrors } from './checker.ts';
import { type CodeFile, firstError } from './code-file.ts';
import { missing } from './demands/demands.ts';
import { canRead, inapplicable, patternsOf } from './files.ts';

interface ParsedFile extends SourceFile {
  name: string;
  language: Language | undefined;
  view: SourceTree | undefined;
  hasCode: boolean;
}

const NO_SOURCE = 'There is no source file to check.';
const UNREADABLE = 'The program works, but none of its files is of a kind that this check reads.';
const INAPPLICABLE = 'This check asks about something that the language of these files does not have.';
const MAX_CHECKED_BYTES = 512 * 1024;

/** For a submission that cannot be run. Only a missing file is sure to be the student's fault. */
export function uncheckable(checks: readonly Check[], obstacle: Outcome | undefined): CheckOutcome[] {
  return obstacle?.verdict === 'missing-file'
    ? allAlike(checks, 'no-code', [aboutAll(NO_SOURCE)])
    : allAlike(checks, 'unchecked', []);
}

/** What the cases have shown of a submission. */
interface Known {
  student?: Identity | undefined;
  /** It parses, as it has run. */
  provenFile?: string | undefined;
  /** It has passed a case. */
  works?: boolean;
  compiles?: boolean;
}

export async function runChecks(
  checker: Checker,
  files: NamedFile[],
  { student, provenFile, works, compiles = true }: Known = {},
): Promise<CheckOutcome[]> {
  const { checks, required } = checker;
  const readBy = (check: Check) => filesFor(check, files, required).filter(({ name }) => canRead(check, name));
  const chosen = new Map(checks.map((check) => [check, check.manual ? [] : readBy(check)]));
  const all = [...new Set([...chosen.values()].flat())];
  const parsed = new Map<string, ParsedFile>();
  try {
    if (all.reduce((sum, file) => sum + checker.sizeOf(file), 0) > MAX_CHECKED_BYTES) {
      throw new Error(`it is larger than ${sizeInWords(MAX_CHECKED_BYTES)}`);
    }
    const broken: Finding[] = [];
    for (const language of checker.interpreted) {
      const doubtful = all.filter(({ name }) => languageOf(name) === language && name !== provenFile);
      broken.push(...(await syntaxErrors(language, doubtful, checker)));
    }
    const toParse = [...chosen].flatMap(([check, own]) => (needsParseTree(check) ? own : []));
    const company = [...files, ...checker.given].map(({ name }) => name);
    for (const file of all) {
      const language = languageAmong(file.name, company);
      const isWanted = toParse.includes(file) || checker.interpreted.some((each) => each === language);
      const isBroken = broken.some((each) => each.file === file.name);
      parsed.set(file.name, await parse(file, isWanted && !isBroken ? language : undefined, checker));
    }
    const uncompiled = compiles ? [] : [...parsed.values()].flatMap((file) => grammarError(file, checker));

    const isGiven = (file: string, line: number) => parsed.get(file)?.isGiven(line) ?? false;
    const outcomes: CheckOutcome[] = [];
    for (const [check, own] of chosen) {
      const sources = own.flatMap(({ name }) => parsed.get(name) ?? []);
      const obstacles = whyUncheckable(sources, needsParseTree(check) ? [...broken, ...uncompiled] : broken);
      const isUnreadable = works && own.length === 0 && filesFor(check, files, required).length > 0;
      if (check.manual) outcomes.push(checkOutcome(check, 'manual'));
      else if (isUnreadable) outcomes.push(checkOutcome(check, 'unchecked', [aboutAll(UNREADABLE)]));
      else if (obstacles.length > 0) outcomes.push(checkOutcome(check, 'no-code', obstacles));
      else if (!applies(check, sources)) outcomes.push(checkOutcome(check, 'unchecked', [aboutAll(INAPPLICABLE)]));
      else if (check.run) outcomes.push(await runLinter(check, check.run, files, isGiven, checker));
      else outcomes.push(judgeFindings(check, findingsIn(check, sources, student)));
    }
    return outcomes;
  } catch (error) {
    return allAlike(checks, 'unchecked', [aboutAll(`The source could not be checked: ${causeOf(error)}.`)]);
  } finally {
    for (const { view } of parsed.values()) view?.root.tree.delete();
  }
}

/** A manual check is the teacher's, whatever became of the others. */
function allAlike(checks: readonly Check[], state: CheckOutcome['state'], findings: Finding[]): CheckOutcome[] {
  return checks.map((check) => (check.manual ? checkOutcome(check, 'manual') : checkOutcome(check, state, findings)));
}

async function parse(named: NamedFile, language: Language | undefined, checker: Checker): Promise<ParsedFile> {
  const file = sourceFile(decodeText(checker.bytesOf(named)), checker.starter);
  const parser = language && (await checker.loadParser(language));
  // The grammar of C stumbles on spaces that end a directive, and on a last line with no newline.
  const tree = parser?.parse(file.lines.map((line) => `${line.trimEnd()}\n`).join(''));
  const view = tree && parser?.view(tree);
  return { name: named.name, ...file, language, view, hasCode: hasOwnCode(file, view) };
}

/** Where no interpreter can be asked, a file is broken if neither the compiler nor the grammar can read it. */
function grammarError({ name, language, view }: ParsedFile, { interpreted }: Checker): Finding[] {
  const error = language && view && !interpreted.includes(language) ? firstError(view) : undefined;
  const message = `The program does not compile, and this file cannot be read as ${language?.name} from here on.`;
  return error ? [{ file: name, line: lineOf(error), message }] : [];
}

/** A spec that leaves the language open cannot show that a construct or a query is another language's. */
function applies(check: Check, sources: readonly ParsedFile[]): boolean {
  const { query } = check;
  const languages = sources.flatMap(({ language }) => language ?? []);
  return inapplicable(check, languages).length === 0 && (!query || sources.some(({ view }) => view?.search(query)));
}

function filesFor(check: Check, files: readonly NamedFile[], required: readonly string[]): NamedFile[] {
  return files.filter(({ name }) => isAskedFor(name, patternsOf(check, required)));
}

/** Why these files can earn nothing: it takes code to meet a standard. */
function whyUncheckable(sources: readonly ParsedFile[], broken: readonly Finding[]): Finding[] {
  const [first] = sources;
  if (!first) return [aboutAll(NO_SOURCE)];
  const errors = broken.filter(({ file }) => sources.some(({ name }) => name === file));
  if (errors.length > 0 || sources.some((source) => source.hasCode)) return errors;
  return [{ file: first.name, line: null, message: 'This file holds no code of your own.' }];
}

function findingsIn(check: Check, sources: readonly ParsedFile[], student: Identity | undefined): Finding[] {
  const program = sources.flatMap(({ view }) => view ?? []);
  const files = sources.map((source) => (source.view ? { ...source, ...source.view, program } : source));
  const found = files.flatMap((file) => {
    const findings = file.hasCode ? applyRules(check, file, student) : [];
    return findings.map(({ line, message, review }) => ({ file: file.name, line, message, ...(review && { review }) }));
  });
  const code = files.filter((file): file is ParsedFile & CodeFile => 'root' in file);
  return [...found, ...missing(code, check)];
}
