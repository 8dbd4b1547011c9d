// What one failed case shows of the mistakes behind it. groups.ts compares these across a class.
import { distance } from 'fastest-levenshtein';
import { shortHash } from '../../base/short-hash.ts';
import { linesOf, promptOf, squash } from '../../base/text/transcript.ts';
import { shorten } from '../../base/text/visible.ts';
import { compilerErrorIn, errorIn, isCrashLine, withoutAddresses } from '../../languages/failures.ts';
import { diagnosisInWords } from '../explain.ts';
import type { CaseMismatch, CaseOutcome, CasePart, Difference } from '../types.ts';

export interface Symptom {
  /** Equal for the same thing done wrong, by whomever and in whichever case. None of them is a word of ours. */
  facts: [kind: 'missing' | 'build' | 'part' | 'file' | 'judge' | 'ending' | 'line', ...unknown[]];
  /** Of the facts. Its first letter keeps it text in a spreadsheet. */
  id: string;
  heading: string;
  /** The expected line that it is about. */
  line?: string | undefined;
  /** The failed part that it is. */
  part?: string | undefined;
  /** The points that this part lost, where parts have their own. */
  cost?: number | undefined;
  /** Symptoms that share one of these may be one mistake, met with other input. */
  shapes: string[];
  /** Only the values are wrong, which different mistakes can cause at the same line. */
  inValues?: boolean;
  /** For a difference that is not the first: whether those before it were only slips in the wording. */
  later?: 'in-step' | 'astray' | undefined;
}

const MAX_LOOKED_AT = 20;
const NUMBER = /-?\d+(?:\.\d+)?/g;

export function symptomsOf(result: CaseOutcome): Symptom[] {
  const { verdict, parts = [], mismatch } = result;
  if (['passed', 'blocked', 'error', 'undecided'].includes(verdict)) return [];
  if (verdict === 'missing-file') return [symptom(['missing'], 'A required file is missing.')];
  if (verdict === 'build-failed') return [ofBuild(result)];
  const failed = parts.filter(({ passed }) => !passed);
  if (failed.length > 0) return failed.map((part) => ofPart(part, result));

  const endedWell = verdict === 'wrong-output' || verdict === 'wrong-layout';
  if (endedWell && mismatch?.in === 'judge') return [ofRejection(mismatch, result)];
  const differences = mismatch?.differences ?? [];
  if (!mismatch || differences.length === 0) {
    return [endedWell && mismatch ? symptom(['file', mismatch.file], mismatch.diagnosis) : ofEnding(result, undefined)];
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

function symptom(facts: Symptom['facts'], heading: string, more?: Partial<Symptom>): Symptom {
  return { facts, id: `m${shortHash(facts)}`, heading, shapes: [withoutValues(JSON.stringify(facts))], ...more };
}

function ofBuild({ log = '' }: CaseOutcome): Symptom {
  const cause = compilerErrorIn(log) ?? errorIn(log);
  return symptom(['build', cause], cause ? `The program does not build: ${cause}` : 'The program does not build.');
}

/** A judge that says nothing tells no two mistakes apart, and then only the same output is the same mistake. */
function ofRejection({ said = [], diagnosis }: CaseMismatch, { transcript }: CaseOutcome): Symptom {
  if (said.length === 0) return symptom(['judge', null, transcript], diagnosis, { shapes: [] });
  return symptom(['judge', said], diagnosis, { inValues: true });
}

function ofPart({ name, got, message = '', score = 0, maxScore }: CasePart, result: CaseOutcome): Symptom {
  const why = errorIn(message) ?? withoutAddresses(linesOf(message)[0] ?? '');
  const heading = why ? shorten(why.startsWith(name) ? why : `${name}: ${why}`, 300) : `${name} fails.`;
  // With nothing else to go by, equal names in two cases may be chance.
  const evidence = got === undefined ? { in: result.name } : withoutAddresses(got);
  const cost = maxScore === undefined ? undefined : Math.max(0, maxScore - score);
  return symptom(['part', name, evidence], heading, { part: name, cost, shapes: [] });
}

function ofEnding(result: CaseOutcome, at: Difference | undefined): Symptom {
  const { verdict, message, log = '' } = result;
  const error = errorIn(log);
  const how = error ? shorten(error, 200) : howItEnded(result);
  const heading = error ? `The program crashed with ${how}` : (message ?? verdict);
  const line = at?.expected?.text;
  return symptom(['ending', how, outline(line)], heading, { line, shapes: [withoutValues(JSON.stringify(how))] });
}

function howItEnded({ verdict, ending, transcript, typed }: CaseOutcome): unknown {
  if (verdict === 'wants-more-input') return [verdict, promptOf(transcript).trim()];
  if (verdict === 'wrong-output') return [verdict, typed.length];
  // Only some ways of starting a program give a signal a status too.
  return [verdict, ending?.kind === 'signalled' ? ending.signal : ending];
}

function ofDifference({ expected, actual }: Difference, result: CaseOutcome, mismatch: CaseMismatch): Symptom {
  const typed = result.typed.find(({ line }) => line === actual?.line)?.text ?? '';
  const [wanted, got] = [expected, actual].map((side) => {
    // Under `as`, students word the rest of the line as they like.
    if (side?.focus && side === actual) return side.text.slice(...side.focus);
    return typed && side?.text.endsWith(typed) ? side.text.slice(0, -typed.length) : side?.text;
  });
  const place = mismatch.in === 'stderr' || mismatch.in === 'file' ? [mismatch.in, mismatch.file] : null;
  const counted = expected?.focus ? expected.text.slice(...expected.focus) : wanted;
  const inValues = counted !== undefined && got !== undefined && numbersIn(counted) !== numbersIn(got);
  const form = (text: string | undefined) => (inValues ? text : text?.replace(NUMBER, '#'));
  const words = inValues ? [] : differingWords(wanted, got);
  const shapes = [[outline(wanted), outline(got)], ...(words.some(Boolean) ? [words] : [])];
  return symptom(['line', place, form(wanted), form(got)], diagnosisInWords(mismatch), {
    line: expected?.text,
    shapes: shapes.map((shape) => JSON.stringify([place, shape])),
    inValues,
  });
}

/** Each line, less the words that both begin and end with. One slip may show on many lines. */
function differingWords(wanted = '', got = ''): string[] {
  const [a, b] = [wanted.split(' '), got.split(' ')];
  for (const end of [0, -1]) {
    while (a.length > 0 && a.at(end) === b.at(end)) for (const words of [a, b]) words.splice(end, 1);
  }
  return [a.join(' '), b.join(' ')];
}

/** A slip in the wording, after which the program is still doing what it should. */
function isRewording({ expected, actual }: Difference, { typed }: CaseOutcome): boolean {
  if (!expected || !actual || numbersIn(expected.text) !== numbersIn(actual.text)) return false;
  if (typed.some(({ line, text }) => line === actual.line && expected.text.endsWith(text))) return true;
  const [wanted, got] = [squash(expected.text), squash(actual.text)];
  return distance(wanted, got) <= Math.max(wanted.length, got.length) / 3;
}

function isCrashReport(text: string, { verdict }: CaseOutcome): boolean {
  return (verdict === 'crashed' || verdict === 'out-of-memory') && isCrashLine(text);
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
