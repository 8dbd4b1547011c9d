// A submission's files → the results of the spec's checks.
import { readFileSync, statSync } from 'node:fs';
import type { Tree } from 'web-tree-sitter';
import type { Command } from '../base/command.ts';
import { decodeText } from '../base/encoding.ts';
import type { NamedFile } from '../base/files.ts';
import { linesOf } from '../base/transcript.ts';
import { causeOf } from '../base/user-error.ts';
import { shorten } from '../base/visible.ts';
import { sizeInWords } from '../base/words.ts';
import type { Grader } from '../grade/grader.ts';
import { indexed, type PythonTree } from '../languages/python/tree.ts';
import { isAskedFor } from '../lms/submission/locate.ts';
import type { CheckResult, Finding, Outcome } from '../results/types.ts';
import { toolRequest } from '../run/types.ts';
import { applyRules, hasOwnCode, sourceFile } from './apply-rules.ts';
import { type Check, type Identity, needsParseTree, type SourceFile } from './check.ts';
import { syntaxErrors } from './syntax.ts';

interface Read extends SourceFile {
  name: string;
  tree: Tree | undefined;
  python: PythonTree | undefined;
  hasCode: boolean;
}

const COMMAND_FAILED = 'The command ended with exit status';
const NO_SOURCE = 'There is no source file to check.';
const MAX_FINDINGS = 50;
const MAX_CHECKED_BYTES = 512 * 1024;

/** For a submission that cannot be run: nothing if its file is missing, and null where the fault may not be the student's. */
export function uncheckable(checks: readonly Check[], obstacle: Outcome | undefined): CheckResult[] {
  const score = obstacle?.verdict === 'missing-file' ? 0 : null;
  return checks.map((check) =>
    check.manual ? resultOf(check, null, []) : resultOf(check, score, score === 0 ? [aboutAll(NO_SOURCE)] : []),
  );
}

export async function runChecks(
  grader: Grader,
  files: NamedFile[],
  outcomes: readonly Outcome[],
  student: Identity | undefined,
): Promise<CheckResult[]> {
  const { checks } = grader.spec;
  const chosen = new Map(
    checks.map((check) => [check, check.manual ? [] : filesFor(check, files, grader.rules.files)]),
  );
  const all = [...new Set([...chosen.values()].flat())];
  const read = new Map<string, Read>();
  try {
    if (all.reduce((sum, { path }) => sum + statSync(path).size, 0) > MAX_CHECKED_BYTES) {
      throw new Error(`it is larger than ${sizeInWords(MAX_CHECKED_BYTES)}`);
    }
    const broken = await syntaxErrors(
      grader,
      all.filter(({ name }) => grader.parser && name.endsWith('.py')),
      outcomes,
    );
    for (const { name, path } of all) {
      const text = decodeText(readFileSync(path));
      const parses = name.endsWith('.py') && !broken.some(({ file }) => file === name);
      const tree = (parses && grader.parser?.parse(text)) || undefined;
      const [file, python] = [sourceFile(text, grader.spec.starter?.text), tree && indexed(tree.rootNode)];
      read.set(name, { name, ...file, tree, python, hasCode: hasOwnCode(file, python?.module) });
    }
    const results: CheckResult[] = [];
    for (const [check, own] of chosen) {
      const sources = own.flatMap(({ name }) => read.get(name) ?? []);
      const unfit = whyUncheckable(sources, broken);
      if (check.manual) results.push(resultOf(check, null, []));
      else if (unfit.length > 0) results.push(resultOf(check, 0, unfit));
      else {
        results.push(
          check.run
            ? await runCommand(grader, check, check.run, files, read)
            : judged(check, findingsIn(check, sources, student)),
        );
      }
    }
    return results;
  } catch (error) {
    return checks.map((check) =>
      resultOf(check, null, check.manual ? [] : [aboutAll(`The source could not be checked: ${causeOf(error)}.`)]),
    );
  } finally {
    for (const { tree } of read.values()) tree?.delete();
  }
}

/** A command failed without naming a line, as it does when it is itself broken. */
export function saysNothingOfSource({ findings }: CheckResult): boolean {
  return findings[0]?.message.startsWith(COMMAND_FAILED) ?? false;
}

function filesFor(check: Check, files: readonly NamedFile[], required: readonly string[]): NamedFile[] {
  const patterns = check.files.length > 0 ? check.files : required;
  const isData = (name: string) =>
    check.files.length === 0 && /\.(?:txt|md|csv|json|pdf|docx?|png|jpe?g|zip)$/i.test(name);
  return files.filter(
    ({ name }) => isAskedFor(name, patterns) && !isData(name) && (!needsParseTree(check) || name.endsWith('.py')),
  );
}

/** Why these files can earn nothing: it takes code to meet a standard. */
function whyUncheckable(sources: readonly Read[], broken: readonly Finding[]): Finding[] {
  const [first] = sources;
  if (!first) return [aboutAll(NO_SOURCE)];
  const errors = broken.filter(({ file }) => sources.some(({ name }) => name === file));
  if (errors.length > 0 || sources.some((source) => source.hasCode)) return errors;
  return [{ file: first.name, line: null, message: 'This file holds no code of your own.' }];
}

function findingsIn(check: Check, sources: readonly Read[], student: Identity | undefined): Finding[] {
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

/** A linter passes by exiting with 0. Its `file:line: message` lines become findings. */
async function runCommand(
  grader: Grader,
  check: Check,
  command: Command,
  files: NamedFile[],
  read: Map<string, Read>,
): Promise<CheckResult> {
  const folder = [...files, ...grader.spec.defaults.files];
  const { ending, transcript, stderr } = await grader.host.run(toolRequest(command, folder), grader.confinement);
  if (ending.kind !== 'exited') {
    return resultOf(check, null, [
      aboutAll(ending.kind === 'error' ? ending.reason : `The command did not finish (${ending.kind}).`),
    ]);
  }
  if (ending.status === 0) return judged(check, []);
  const lines = linesOf(transcript + stderr).filter((line) => line.trim() !== '');
  const placed = lines.flatMap((text) => {
    const [, file = '', line, message = ''] = /^(?:\/tmp\/work\/|\.\/)?([^:]+):(\d+):(?:\d+:)? *(.*)$/.exec(text) ?? [];
    return files.some(({ name }) => name === file)
      ? [{ file, line: Number(line), message: shorten(message, 200) }]
      : [];
  });
  if (placed.length > 0) {
    return judged(
      check,
      placed.filter(({ file, line }) => !read.get(file)?.isGiven(line)),
    );
  }
  return judged(
    check,
    [`${COMMAND_FAILED} ${ending.status}.`, ...lines.slice(0, 10)].map((line) => aboutAll(shorten(line, 200))),
  );
}

function judged(check: Check, findings: Finding[]): CheckResult {
  if (check.points === 0 && check.penalty === 0) {
    return resultOf(
      check,
      0,
      findings.map((finding) => ({ ...finding, review: true })),
    );
  }
  return resultOf(check, findings.some(({ review }) => !review) ? 0 - check.penalty : check.points, findings);
}

function resultOf({ name, points }: Check, score: number | null, findings: Finding[]): CheckResult {
  const certainFirst = findings.toSorted((a, b) => Number(a.review ?? false) - Number(b.review ?? false));
  return { name, score, maxScore: points, findings: certainFirst.slice(0, MAX_FINDINGS) };
}

function aboutAll(message: string): Finding {
  return { file: '', line: null, message };
}
