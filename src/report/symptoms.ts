// What one failed case shows of the mistakes behind it. mistakes.ts compares these across a class.
import { distance } from 'fastest-levenshtein';
import { linesOf, squash } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import type { Difference } from '../compare/compare.ts';
import type { CaseMismatch, CasePart, CaseResult } from '../results/types.ts';
import { diagnosisInWords, subjectOf } from './facts.ts';

export interface Symptom {
  /** Equal for the same thing done wrong, by whomever and in whichever case. It covers all that `heading` says. */
  key: string;
  heading: string;
  /** The expected line that it is about. */
  line?: string | undefined;
  /** The failed part that it is. */
  part?: string | undefined;
  /** Symptoms that share one of these may be one mistake, met with other input. */
  shapes: string[];
  /** Only the values are wrong, which different mistakes can cause at the same line. */
  inValues?: boolean;
  /** For a difference that is not the first: whether those before it were only slips in the wording. */
  later?: 'in-step' | 'astray' | undefined;
}

const MAX_LOOKED_AT = 20;
const ERROR = /^(?:Exception in thread ".*?" |Uncaught )?([\w.$]*(?:Error|Exception)\b.*)$/;
const COMPILER_ERROR = /\berror: (.+)$|(undefined reference to .+)$/;
const CRASH_START = /^Traceback \(|^Exception in thread |^ *File ".*", line \d/;
const NUMBER = /-?\d+(?:\.\d+)?/g;

export function symptomsOf(result: CaseResult): Symptom[] {
  const { verdict, parts = [], mismatch } = result;
  if (verdict === 'passed' || verdict === 'error' || verdict === 'undecided') return [];
  if (verdict === 'missing-file') return [plain('A required file is missing.')];
  if (verdict === 'build-failed') return [ofBuild(result)];
  const failed = parts.filter(({ passed }) => !passed);
  if (failed.length > 0) return failed.map((part) => ofPart(part, result));

  const endedWell = verdict === 'wrong-output' || verdict === 'wrong-layout';
  const differences = mismatch?.differences ?? [];
  if (!mismatch || differences.length === 0) {
    return [endedWell && mismatch ? plain(mismatch.diagnosis) : ofEnding(result, undefined)];
  }
  const isEnding = ({ actual }: Difference) => !endedWell && (!actual || isCrashReport(actual.text, result));
  const symptoms: Symptom[] = [];
  let inStep = true;
  for (const difference of differences.slice(0, MAX_LOOKED_AT)) {
    if (isEnding(difference)) break;
    const later = inStep ? 'in-step' : 'astray';
    symptoms.push({ ...ofDifference(difference, result, mismatch), later: symptoms.length > 0 ? later : undefined });
    inStep &&= isRewording(difference, result);
  }
  // A program that has gone astray may well loop or ask again, but a crash is a mistake of its own.
  if (!endedWell && (inStep || verdict === 'crashed')) symptoms.push(ofEnding(result, differences.find(isEnding)));
  return symptoms;
}

function plain(heading: string): Symptom {
  return { key: heading, heading, shapes: [withoutValues(heading)] };
}

function ofBuild({ log = '' }: CaseResult): Symptom {
  const [, error, unlinked] = linesOf(log).flatMap((line) => COMPILER_ERROR.exec(line) ?? []);
  const cause = error ?? unlinked ?? errorIn(log);
  return plain(cause ? `The program does not build: ${cause}` : 'The program does not build.');
}

function ofPart({ name, message = '' }: CasePart, result: CaseResult): Symptom {
  const why = errorIn(message) ?? withoutAddresses(linesOf(message)[0] ?? '');
  const named = why.startsWith(name) ? why : `${name}: ${why}`;
  const heading = why ? shorten(named, 300) : `${name} fails.`;
  // With no reason to go by, equal names in two cases may be chance.
  return { key: why ? heading : `${heading}\n${result.name}`, heading, part: name, shapes: [] };
}

function ofEnding({ verdict, message, log = '' }: CaseResult, at: Difference | undefined): Symptom {
  const error = errorIn(log);
  const heading = error ? `The program crashed with ${shorten(error, 200)}` : (message ?? verdict);
  const line = at?.expected?.text;
  return { key: `${heading}\n${outline(line)}`, heading, line, shapes: [withoutValues(heading)] };
}

function ofDifference({ expected, actual }: Difference, result: CaseResult, mismatch: CaseMismatch): Symptom {
  const typed = result.typed.find(({ line }) => line === actual?.line)?.text ?? '';
  const [wanted, got] = [expected?.text, actual?.text].map((text) =>
    typed && text?.endsWith(typed) ? text.slice(0, -typed.length) : text,
  );
  const place = subjectOf(mismatch);
  const heading = diagnosisInWords(mismatch);
  const inValues = wanted !== undefined && got !== undefined && numbersIn(wanted) !== numbersIn(got);
  const form = (text: string | undefined) => (inValues ? text : text?.replace(NUMBER, '#'));
  return {
    key: JSON.stringify([place, form(wanted), form(got)]),
    heading,
    line: expected?.text,
    shapes: [JSON.stringify([place, outline(wanted), outline(got)]), ...(inValues ? [] : [heading])],
    inValues,
  };
}

/** A slip in the wording, after which the program is still doing what it should. */
function isRewording({ expected, actual }: Difference, { typed }: CaseResult): boolean {
  if (!expected || !actual || numbersIn(expected.text) !== numbersIn(actual.text)) return false;
  if (typed.some(({ line, text }) => line === actual.line && expected.text.endsWith(text))) return true;
  const [wanted, got] = [squash(expected.text), squash(actual.text)];
  return distance(wanted, got) <= Math.max(wanted.length, got.length) / 3;
}

function isCrashReport(text: string, { verdict }: CaseResult): boolean {
  return (verdict === 'crashed' || verdict === 'out-of-memory') && (CRASH_START.test(text) || ERROR.test(text));
}

/** All tracebacks begin alike. What went wrong is in the last line that names an error. */
function errorIn(log: string): string | undefined {
  const error = linesOf(log)
    .flatMap((line) => ERROR.exec(line)?.[1] ?? [])
    .at(-1);
  return error && withoutAddresses(error);
}

function withoutAddresses(text: string): string {
  return text.replace(/\b0x[\da-f]{6,}/gi, '0x…');
}

function withoutValues(text: string): string {
  return text.replace(/'[^']*'/g, "''").replace(NUMBER, '#');
}

function outline(line: string | undefined): string {
  return line === undefined ? '' : squash(line.replace(NUMBER, '#'));
}

function numbersIn(text: string): string {
  return text.match(NUMBER)?.join() ?? '';
}
