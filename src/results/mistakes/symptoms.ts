// What one failed case shows of the mistakes behind it. own.ts joins these across a student's cases.

import { shortHash } from '../../base/short-hash.ts';
import { linesOf, promptOf } from '../../base/text/transcript.ts';
import { quote, shorten } from '../../base/text/visible.ts';
import { diagnose } from '../../compare/diagnose.ts';
import { DEFAULT_COMPARE } from '../../compare/options.ts';
import { compilerErrorIn, errorIn, isCrashLine, withoutAddresses } from '../../languages/failures.ts';
import { plainWords } from '../../languages/plain-words.ts';
import { diagnosisInWords } from '../explain.ts';
import { isUngraded, wentRight } from '../state.ts';
import type { CaseMismatch, CaseOutcome, CasePart, Cause, Difference } from '../types.ts';
import {
  habitIn,
  keepsInStep,
  NUMBER,
  numbersIn,
  outline,
  printedInstead,
  spacesBetween,
  splitAtDifference,
  withExtraLinesApart,
} from './lines.ts';

export interface Symptom {
  /** Equal for the same thing done wrong, by whomever and in whichever case. None of them is a word of ours. */
  facts: [kind: 'missing' | 'build' | 'part' | 'file' | 'judge' | 'ending' | 'line', ...unknown[]];
  /** Of the facts. Its first letter keeps it text in a spreadsheet. Teachers' files hold it, so the facts must stay as they are. */
  id: string;
  heading: string;
  /** A sentence more, on the evidence. */
  detail?: string | undefined;
  /** The expected line that it is about. */
  line?: string | undefined;
  /** The failed part that it is. */
  part?: string | undefined;
  /** The points that this part lost, where parts have their own. */
  cost?: number | undefined;
  /** One student's symptoms that share one of these are one mistake, met with other input. */
  ties: string[];
  /** What else tells two mistakes with these facts apart. */
  evidence?: unknown;
  /** What the program gave, where any bug might give that. */
  answer?: string | undefined;
  /** Set where the symptom shows the mistake itself, such as a misspelt word. It stands for what is wrong. */
  slip?: string | undefined;
  /** Slips that share one of these are one mistake, if the same students make them. */
  shapes: string[];
  /** For a difference that is not the first: whether those before it were only slips in the wording. */
  later?: 'in-step' | 'astray' | undefined;
}

const MAX_LOOKED_AT = 20;

/** `right` are the outlines of the lines that are right in some case. */
export function symptomsOf(result: CaseOutcome, right: ReadonlySet<string> = new Set()): Symptom[] {
  return plainSymptoms(result, right).map((each) => (each.later === 'astray' ? each : withError(each, result)));
}

function plainSymptoms(result: CaseOutcome, right: ReadonlySet<string>): Symptom[] {
  const { verdict, parts = [], mismatch } = result;
  if (wentRight(result) || isUngraded(result)) return [];
  if (verdict === 'missing-file') return [symptom(['missing'], 'A required file is missing.', { slip: '' })];
  if (verdict === 'build-failed') return [ofBuild(result)];
  const failed = parts.filter(({ passed }) => !passed);
  if (failed.length > 0) return failed.map((part) => ofPart(part, result));

  const endedWell = verdict === 'wrong-output' || verdict === 'wrong-layout';
  if (endedWell && mismatch?.in === 'judge') return [ofRejection(mismatch, result)];
  const differences = withExtraLinesApart(mismatch?.differences ?? []);
  if (!mismatch || differences.length === 0) {
    return [endedWell && mismatch ? symptom(['file', mismatch.file], mismatch.diagnosis) : ofEnding(result, undefined)];
  }
  const isEnding = ({ actual }: Difference) => !endedWell && (!actual || isCrashReport(actual.text, result));
  const symptoms: Symptom[] = [];
  let inStep = true;
  for (const difference of differences.slice(0, MAX_LOOKED_AT)) {
    if (isEnding(difference)) break;
    const later = inStep ? 'in-step' : 'astray';
    const isSlip = verdict === 'wrong-layout' || (mismatch.in !== 'contains' && keepsInStep(difference, result, right));
    // One that has gone astray never heads a group, and there may be thousands.
    const isTold = difference === mismatch.differences[0] || !inStep;
    const told = isTold ? mismatch : { ...mismatch, diagnosis: diagnosisOf(difference) };
    const found = ofDifference(difference, result, told, isSlip);
    symptoms.push({ ...found, later: symptoms.length > 0 ? later : undefined });
    inStep &&= isSlip;
  }
  // A program that has gone astray may well loop or ask again, but a crash is a mistake of its own.
  if (!endedWell && (inStep || verdict === 'crashed')) symptoms.push(ofEnding(result, differences.find(isEnding)));
  return symptoms;
}

function symptom(facts: Symptom['facts'], heading: string, more?: Partial<Symptom>): Symptom {
  return { facts, id: `m${shortHash(facts)}`, heading, ties: [], shapes: [], ...more };
}

function ofBuild({ log = '' }: CaseOutcome): Symptom {
  const cause = compilerErrorIn(log) ?? errorIn(log);
  const heading = cause ? `The program does not build: ${cause}` : 'The program does not build.';
  return symptom(['build', cause], heading, { slip: cause });
}

/** A judge that says nothing tells no two mistakes apart, and then only the same output is the same mistake. */
function ofRejection({ said = [], diagnosis }: CaseMismatch, { transcript }: CaseOutcome): Symptom {
  if (said.length === 0) return symptom(['judge', null, transcript], diagnosis);
  return symptom(['judge', said], diagnosis, { ties: [withoutValues(JSON.stringify(said))] });
}

function ofPart({ name, tests, got, message = '', score = 0, maxScore }: CasePart, result: CaseOutcome): Symptom {
  const why = errorIn(message) ?? withoutAddresses(linesOf(message)[0] ?? '');
  const heading = why ? shorten(why.startsWith(name) ? why : `${name}: ${why}`, 300) : `${name} fails.`;
  // With nothing else to go by, equal names in two cases may be chance.
  const evidence = got === undefined ? { in: result.name } : withoutAddresses(got);
  const cost = maxScore === undefined ? undefined : Math.max(0, maxScore - score);
  const error = errorIn(got ?? '');
  const raised = error && !/^\S*Assertion/.test(error) ? withoutValues(error) : undefined;
  const ties = tests || raised ? [JSON.stringify(['part', tests ?? error, raised])] : [];
  const isValue = got === '' && result.mismatch?.in === 'contains' && result.mismatch.differences.length > 0;
  return symptom(['part', name, evidence], heading, {
    part: name,
    cost,
    ties,
    ...(isValue && inPlaceOf(name, result)),
  });
}

function ofEnding(result: CaseOutcome, at: Difference | undefined): Symptom {
  const { verdict, message, log = '' } = result;
  const error = errorIn(log);
  const how = error ? shorten(error, 200) : howItEnded(result);
  const heading = error ? `The program crashed with ${how}` : (message ?? verdict);
  const line = at?.expected?.text;
  const ties = [withoutValues(JSON.stringify(how))];
  return symptom(['ending', how, outline(line)], heading, { line, ties, answer: error ? undefined : ties[0] });
}

function howItEnded({ verdict, ending, transcript, typed }: CaseOutcome): unknown {
  if (verdict === 'wants-more-input') return [verdict, promptOf(transcript).trim()];
  if (verdict === 'wrong-output') return [verdict, typed.length];
  // Only some ways of starting a program give a signal a status too.
  return [verdict, ending?.kind === 'signalled' ? ending.signal : ending];
}

function ofDifference(
  { expected, actual }: Difference,
  result: CaseOutcome,
  mismatch: CaseMismatch,
  isSlip: boolean,
): Symptom {
  const input = result.typed.find(({ line }) => line === actual?.line);
  const typed = input?.text ?? '';
  const [wanted, got] = [expected, actual].map((side) => {
    // Under `as`, students word the rest of the line as they like.
    if (side?.focus && side === actual) return side.text.slice(...side.focus);
    return typed && side?.text.endsWith(typed) ? side.text.slice(0, -typed.length) : side?.text;
  });
  const place = mismatch.in === 'stderr' || mismatch.in === 'file' ? [mismatch.in, mismatch.file] : null;
  const counted = expected?.focus ? expected.text.slice(...expected.focus) : wanted;
  const inValues = counted !== undefined && got !== undefined && numbersIn(counted) !== numbersIn(got);
  const form = (text: string | undefined) => (inValues ? text : text?.replace(NUMBER, '#'));
  const facts: Symptom['facts'] = ['line', place, form(wanted), form(got)];
  const heading = diagnosisInWords(mismatch);
  const line = expected?.text;
  const keys = (...all: unknown[]) => all.flatMap((each) => (each ? JSON.stringify([place, each]) : []));
  if (mismatch.in === 'contains' && expected) {
    return symptom(facts, heading, { line, ties: keys(['value', expected.line]), ...inPlaceOf(expected.text, result) });
  }

  const { before, after, words } = splitAtDifference(wanted, got);
  const spaces = wanted !== undefined && got !== undefined ? spacesBetween(wanted, got) : undefined;
  const outlines = [outline(wanted), outline(got)];
  const [should = '', does = ''] = words.map((each) => each.replace(NUMBER, '#'));
  const slip = JSON.stringify(spaces ?? habitIn(should, does) ?? [should, does]);
  const shapes = isSlip ? keys(outlines, slip) : [];
  if (isSlip && (input || spaces || !expected || !actual)) return symptom(facts, heading, { line, shapes, slip });
  // One bug gives other answers to other input, and they stand among the same words.
  const inputs = new Set(result.typed.flatMap(({ text }) => text.split(' ')));
  const frame = [before, after].map((side) => side.map((word) => (inputs.has(word) || /^.$/u.test(word) ? '#' : word)));
  const among = [!expected, !actual, ...frame.map((side) => outline(side.join('')).replace(/#+/g, ''))];
  const ties = keys(outlines, !isSlip || among.slice(2).some(Boolean) ? among : undefined);
  return symptom(facts, heading, { line, shapes, ties, ...(isSlip ? { slip } : { evidence: got, answer: got ?? '' }) });
}

function diagnosisOf({ expected, actual }: Difference): string {
  const ends = { outputEnded: false, expectedEnded: false };
  return diagnose({
    expected: expected?.text,
    actual: actual?.text,
    typed: undefined,
    ...ends,
    options: DEFAULT_COMPARE,
  });
}

function inPlaceOf(value: string, result: CaseOutcome): Partial<Symptom> {
  const answer = printedInstead(value, result);
  return { evidence: answer, answer, detail: answer ? `It has ${quote(answer)}.` : 'It prints no answer.' };
}

/** Whatever comes of one error at one line is one mistake, however it looks. */
function withError(symptom: Symptom, { causes = [] }: CaseOutcome): Symptom {
  const { part, slip, ties, evidence, detail } = symptom;
  const errors = causes.filter(({ by }) => by !== 'warning');
  const isOf = ({ parts }: Cause) => (parts ? part !== undefined && parts.includes(part) : part === undefined);
  const error = slip === undefined ? errors.find(isOf) : undefined;
  // An exception ends the program, so it explains nothing that was printed before.
  if (!error || (error.by !== 'sanitizer' && symptom.facts[0] === 'line')) return symptom;
  return {
    ...symptom,
    ties: [...ties, JSON.stringify([error.type, error.file, error.line])],
    evidence: [evidence, error.type],
    detail: error.by === 'sanitizer' ? `${plainWords(error.by, error.said)}.` : detail,
  };
}

function isCrashReport(text: string, { verdict }: CaseOutcome): boolean {
  return (verdict === 'crashed' || verdict === 'out-of-memory') && isCrashLine(text);
}

function withoutValues(text: string): string {
  return text.replace(/'[^']*'/g, "''").replace(NUMBER, '#');
}
