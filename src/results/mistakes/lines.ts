// How a wrong line is wrong: by a slip in its wording, or in the answer that it gives.

import { distance } from 'fastest-levenshtein';
import { linesOf, squash } from '../../base/text/transcript.ts';
import { wentRight } from '../state.ts';
import type { CaseOutcome, Difference } from '../types.ts';

export const NUMBER = /-?\d+(?:\.\d+)?/g;
const MAX_LINES = 200;
const MAX_WORDS = 2000;

/** The outlines of lines that are right in some case. To print one of them in the wrong place is no typo. */
export function rightLinesIn(cases: readonly CaseOutcome[]): Set<string> {
  const lines = cases.flatMap(({ verdict, transcript, mismatch }) =>
    wentRight({ verdict })
      ? linesOf(transcript.slice(0, 100 * MAX_LINES)).slice(0, MAX_LINES)
      : (mismatch?.differences.flatMap(({ expected }) => expected?.text ?? []) ?? []),
  );
  return new Set(lines.map(outline).filter(Boolean));
}

/** Lines that differ come paired from the top, so one remark too many would set each answer beside the wrong line. */
export function withExtraLinesApart(differences: readonly Difference[]): Difference[] {
  const all = [...differences];
  const isLike = ({ expected }: Difference, { actual }: Difference) =>
    isNear(outline(expected?.text), outline(actual?.text));
  for (const [at, here] of all.entries()) {
    const { expected, actual } = here;
    if (!expected || !actual || actual.focus || isLike(here, here)) continue;
    const end = all.findIndex((each, index) => index > at && each.actual?.line !== actual.line + index - at);
    const run = all.slice(at, end < 0 ? undefined : end);
    const firstExtra = run.findIndex((each) => !each.expected);
    const room = firstExtra < 0 || run.slice(firstExtra).some((each) => each.expected) ? 0 : run.length - firstExtra;
    if (!run.slice(1, room + 1).some((each) => isLike(here, each))) continue;
    all.splice(at, run.length, ...run.map((each, index) => ({ ...each, expected: run[index - 1]?.expected ?? null })));
  }
  return all;
}

/** After it, the program is still doing what it should: it worded a line in its own way, or printed a remark. */
export function keepsInStep({ expected, actual }: Difference, { typed }: CaseOutcome, right: ReadonlySet<string>) {
  if (!actual) return expected?.text.trim() === '';
  const input = typed.find(({ line }) => line === actual.line);
  if (!expected) return !input && !right.has(outline(actual.text));
  if (numbersIn(expected.text) !== numbersIn(actual.text)) return false;
  if (input && expected.text.endsWith(input.text)) return true;
  const [wanted, got] = [squash(expected.text), squash(actual.text)];
  if (outline(wanted) !== outline(got) && right.has(outline(got))) return false;
  return got.endsWith(wanted) && wanted !== '' ? true : isNear(wanted, got);
}

/** The words that both lines begin and end with, and what is left of each. */
export function splitAtDifference(wanted = '', got = '') {
  const [a, b] = [wanted.split(' '), got.split(' ')];
  const [before, after] = [0, -1].map((end) => {
    const shared: string[] = [];
    while (a.length > 0 && a.at(end) === b.at(end)) {
      shared.push(...a.splice(end, 1));
      b.splice(end, 1);
    }
    return shared;
  });
  return { before: before ?? [], after: after ?? [], words: [a.join(' '), b.join(' ')] };
}

/** The marks that one wording has and the other lacks, or that only capitals differ. Such a habit shows with any word. */
export function habitIn(wanted: string, got: string): unknown {
  if (wanted !== got && wanted.toLowerCase() === got.toLowerCase()) return ['capitals', wanted < got];
  const [marks, words] = [/[\p{L}\p{N}#\s]/gu, /[^\p{L}\p{N}#]/gu].map((other) =>
    [wanted, got].map((text) => text.replace(other, '')),
  );
  return words?.[0] === words?.[1] && marks?.[0] !== marks?.[1] ? marks : undefined;
}

/** The spaces with which two lines part, if they differ in nothing else. */
export function spacesBetween(wanted: string, got: string): string[] | undefined {
  if (wanted.replace(/\s/g, '') !== got.replace(/\s/g, '')) return undefined;
  let at = 0;
  while (at < wanted.length && wanted[at] === got[at]) at++;
  return [wanted, got].map((line) => /^\s?/.exec(line.slice(at))?.[0] ?? '');
}

/**
 * For a value of `contains` that is not there: what stands in its place. Students word the rest as they like, so that is
 * only the words that come near its own, and the numbers that were not typed. With neither, it is the last line.
 */
export function printedInstead(value: string, { transcript, typed }: CaseOutcome): string {
  const asked = new Set(typed.map(({ line }) => line));
  const lines = linesOf(transcript).filter((text, at) => !asked.has(at + 1) && text.trim() !== '');
  const words = lines.slice(-MAX_LINES).join(' ').trim().split(/\s+/).slice(-MAX_WORDS);
  const [wanted, length] = [outline(value), value.trim().split(/\s+/).length];
  const [near] = (/\p{L}{3}/u.test(wanted) ? words : [])
    .map((_, at) => words.slice(at, at + length).join(' '))
    .filter((text) => isNear(wanted, outline(text), 2))
    .sort((a, b) => distance(wanted, outline(a)) - distance(wanted, outline(b)));
  const inputs = new Set(typed.flatMap(({ text }) => text.match(NUMBER) ?? []));
  const numbers = /\d/.test(value) ? words.join(' ').match(NUMBER) : undefined;
  return near ?? (numbers?.filter((each) => !inputs.has(each)).join(' ') || (lines.at(-1)?.trim() ?? ''));
}

export function outline(line: string | undefined): string {
  return line === undefined ? '' : squash(line.replace(NUMBER, '#'));
}

export function numbersIn(text: string): string {
  return text.match(NUMBER)?.join() ?? '';
}

function isNear(wanted: string, got: string, atLeast = 0): boolean {
  return distance(wanted, got) <= Math.max(atLeast, wanted.length / 3, got.length / 3);
}
