// A submission's files → the outcomes of the spec's checks.
import type { NamedFile } from '../base/disk/files.ts';
import { causeOf } from '../base/user-error.ts';
import { languageOf, PYTHON } from '../languages/index.ts';
import { lineOf } from '../languages/tree.ts';
import type { CheckOutcome, Finding, Outcome } from '../results/types.ts';
import {
  aboutAll,
  type Check,
  checkOutcome,
  forbidsAnything,
  type Identity,
  needsParseTree,
  requiresAnything,
} from './check.ts';
import { type Checker, runLinter, syntaxErrors } from './checker.ts';
import { firstError } from './code-file.ts';
import { inapplicable } from './files.ts';
import { applyCheck } from './findings.ts';
import { notebooksAmong, withCell } from './notebooks.ts';
import { type Chosen, type ParsedFile, Sources } from './sources.ts';

const NO_SOURCE = 'There is no source file to check.';
const UNREADABLE = 'The program works, but none of its files is of a kind that this check reads.';
const INAPPLICABLE = 'This check asks about something that the language of these files does not have.';

/** For a submission that cannot be run. Only a missing or unreadable file is sure to be the student's fault. */
export function uncheckable(checks: readonly Check[], obstacle: Outcome | undefined): CheckOutcome[] {
  return obstacle?.verdict === 'missing-file' || obstacle?.verdict === 'build-failed'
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
  const { checks } = checker;
  let sources: Sources | undefined;
  try {
    const notebooks = notebooksAmong(files, checker);
    const scripts = files.filter(({ name }) => notebooks.has(name));
    const inCells = checker.interpreted.includes(PYTHON) ? await syntaxErrors(PYTHON, scripts, checker) : [];
    sources = new Sources(checker, files, inCells);
    const chosen = new Map<Check, Chosen>();
    for (const check of checks)
      chosen.set(check, check.manual ? { asked: [], used: [] } : await sources.chosenBy(check));
    const all = new Set([...chosen].flatMap(([check, own]) => judgedBy(check, own)).map(({ name }) => name));
    const broken: Finding[] = [];
    for (const language of checker.interpreted) {
      const doubtful = files.filter(
        ({ name }) => all.has(name) && languageOf(name) === language && name !== provenFile && !notebooks.has(name),
      );
      broken.push(...(await syntaxErrors(language, doubtful, checker)));
    }

    const isGiven = sources.isGiven.bind(sources);
    const context = { student, dictated: new Set(checker.dictated) };
    const outcomes: CheckOutcome[] = [];
    for (const [check, own] of chosen) {
      const judged = judgedBy(check, own);
      const uncompiled =
        compiles || !needsParseTree(check) ? [] : judged.flatMap((file) => grammarError(file, checker));
      const obstacles = whyUncheckable(judged, [...broken, ...uncompiled]);
      const isUnreadable = works && own.asked.length === 0 && sources.matching(check).length > 0;
      if (check.manual) outcomes.push(checkOutcome(check, 'manual'));
      else if (isUnreadable) outcomes.push(checkOutcome(check, 'unchecked', [aboutAll(UNREADABLE)]));
      else if (obstacles.length > 0) outcomes.push(checkOutcome(check, 'no-code', obstacles));
      else if (!applies(check, judged)) outcomes.push(checkOutcome(check, 'unchecked', [aboutAll(INAPPLICABLE)]));
      else if (check.run) outcomes.push(await runLinter(check, check.run, files, isGiven, checker));
      else outcomes.push(applyCheck(check, own, context));
    }
    const placed = (finding: Finding) => withCell(finding, notebooks.get(finding.file));
    return outcomes.map((outcome) => ({ ...outcome, findings: outcome.findings.map(placed) }));
  } catch (error) {
    return allAlike(checks, 'unchecked', [aboutAll(`The source could not be checked: ${causeOf(error)}.`)]);
  } finally {
    sources?.close();
  }
}

/** The files in which a check can find anything. */
function judgedBy(check: Check, { asked, used }: Chosen): ParsedFile[] {
  if (check.within !== undefined) return used;
  const hasRules = check.rules.length > 0 || check.naming || check.run;
  return [...new Set([...(hasRules ? asked : []), ...(forbidsAnything(check) || requiresAnything(check) ? used : [])])];
}

/** A manual check is the teacher's, whatever became of the others. */
function allAlike(checks: readonly Check[], state: CheckOutcome['state'], findings: Finding[]): CheckOutcome[] {
  return checks.map((check) => (check.manual ? checkOutcome(check, 'manual') : checkOutcome(check, state, findings)));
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

/** Why these files can earn nothing: it takes code to meet a standard. */
function whyUncheckable(sources: readonly ParsedFile[], broken: readonly Finding[]): Finding[] {
  const [first] = sources;
  if (!first) return [aboutAll(NO_SOURCE)];
  const errors = broken.filter(({ file }) => sources.some(({ name }) => name === file));
  if (errors.length > 0 || sources.some((source) => source.hasCode)) return errors;
  return [{ file: first.name, line: null, message: 'This file holds no code of your own.' }];
}
