// A submission's files → the outcomes of the spec's checks.
import { readFileSync, statSync } from 'node:fs';
import type { Tree } from 'web-tree-sitter';
import { decodeText } from '../base/encoding.ts';
import type { NamedFile } from '../base/files.ts';
import { isAskedFor } from '../base/globs.ts';
import { causeOf } from '../base/user-error.ts';
import { sizeInWords } from '../base/words.ts';
import { languageOf } from '../languages/index.ts';
import { indexed, type PythonTree } from '../languages/python/tree.ts';
import type { CheckOutcome, Finding, Outcome } from '../results/types.ts';
import { applyRules, hasOwnCode, sourceFile } from './apply-rules.ts';
import type { Check, Identity, SourceFile } from './check.ts';
import type { Checker } from './checker.ts';
import { canRead, patternsOf } from './files.ts';
import { runLinter } from './linter.ts';
import { aboutAll, checkOutcome, judgeFindings } from './outcome.ts';
import { syntaxErrors } from './syntax.ts';

interface ParsedFile extends SourceFile {
  name: string;
  tree: Tree | undefined;
  python: PythonTree | undefined;
  hasCode: boolean;
}

const NO_SOURCE = 'There is no source file to check.';
const UNREADABLE = 'The program works, but none of its files is of a kind that this check reads.';
const MAX_CHECKED_BYTES = 512 * 1024;

/** For a submission that cannot be run. Only a missing file is sure to be the student's fault. */
export function uncheckable(checks: readonly Check[], obstacle: Outcome | undefined): CheckOutcome[] {
  return checks.map((check) => {
    if (check.manual) return checkOutcome(check, 'manual');
    if (obstacle?.verdict === 'missing-file') return checkOutcome(check, 'no-code', [aboutAll(NO_SOURCE)]);
    return checkOutcome(check, 'unchecked');
  });
}

/** `provenFile` is known to parse, as it has run. `works`: the submission has passed a case. */
export async function runChecks(
  checker: Checker,
  files: NamedFile[],
  {
    student,
    provenFile,
    works,
  }: { student?: Identity | undefined; provenFile?: string | undefined; works?: boolean } = {},
): Promise<CheckOutcome[]> {
  const { checks, required } = checker;
  const readBy = (check: Check) => filesFor(check, files, required).filter(({ name }) => canRead(check, name));
  const chosen = new Map(checks.map((check) => [check, check.manual ? [] : readBy(check)]));
  const all = [...new Set([...chosen.values()].flat())];
  const parsed = new Map<string, ParsedFile>();
  try {
    if (all.reduce((sum, { path }) => sum + statSync(path).size, 0) > MAX_CHECKED_BYTES) {
      throw new Error(`it is larger than ${sizeInWords(MAX_CHECKED_BYTES)}`);
    }
    const broken: Finding[] = [];
    for (const language of checker.parsers.keys()) {
      const doubtful = all.filter(({ name }) => languageOf(name) === language && name !== provenFile);
      broken.push(...(await syntaxErrors(language, doubtful, checker)));
    }
    for (const file of all) parsed.set(file.name, parse(file, checker, broken));

    const isGiven = (file: string, line: number) => parsed.get(file)?.isGiven(line) ?? false;
    const outcomes: CheckOutcome[] = [];
    for (const [check, own] of chosen) {
      const sources = own.flatMap(({ name }) => parsed.get(name) ?? []);
      const obstacles = whyUncheckable(sources, broken);
      const isUnreadable = works && own.length === 0 && filesFor(check, files, required).length > 0;
      if (check.manual) outcomes.push(checkOutcome(check, 'manual'));
      else if (isUnreadable) outcomes.push(checkOutcome(check, 'unchecked', [aboutAll(UNREADABLE)]));
      else if (obstacles.length > 0) outcomes.push(checkOutcome(check, 'no-code', obstacles));
      else if (check.run) outcomes.push(await runLinter(check, check.run, files, isGiven, checker));
      else outcomes.push(judgeFindings(check, findingsIn(check, sources, student)));
    }
    return outcomes;
  } catch (error) {
    const cause = aboutAll(`The source could not be checked: ${causeOf(error)}.`);
    return checks.map((check) =>
      check.manual ? checkOutcome(check, 'manual') : checkOutcome(check, 'unchecked', [cause]),
    );
  } finally {
    for (const { tree } of parsed.values()) tree?.delete();
  }
}

function parse({ name, path }: NamedFile, { parsers, starter }: Checker, broken: readonly Finding[]): ParsedFile {
  const text = decodeText(readFileSync(path));
  const language = languageOf(name);
  const parser = language && !broken.some(({ file }) => file === name) ? parsers.get(language) : undefined;
  const tree = parser?.parse(text) ?? undefined;
  const file = sourceFile(text, starter);
  return { name, ...file, tree, python: tree && indexed(tree.rootNode), hasCode: hasOwnCode(file, tree?.rootNode) };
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
  return sources
    .filter((source) => source.hasCode)
    .flatMap((source) =>
      applyRules(check, source, source.python, student).map(({ line, message, review }) => ({
        file: source.name,
        line,
        message,
        ...(review && { review }),
      })),
    );
}
