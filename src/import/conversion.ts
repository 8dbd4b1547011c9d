// What each format's reader gives: the keys of a spec, and all that the teacher must be told of them.

import type { Written } from '../spec/keys/key.ts';

export type WrittenCase = Written & { name: string };

export interface Format {
  /** What a path must be or hold, for someone whose path is neither. */
  wants: string;
  /** The suite's own file, if the path is that or the folder that has it. */
  find(path: string): string | undefined;
  read(file: string, context: Context): Conversion;
}

export interface Context {
  /** A path as the spec must write it. */
  fromSpec(path: string): string;
  /** False once no program that came with the suite has passed it. */
  hasSolution: boolean;
  /** Something that counted in the old tool, and does not in the spec. A test that is given is kept as a comment. */
  leaveOut(reason: string, test?: WrittenCase): void;
  /** Something that the suite does not say and we had to settle, or that the teacher must see to. */
  note(text: string): void;
}

export interface Conversion {
  name: string;
  /** The old tool. */
  from: string;
  /** The keys at the top, but for `solution`. */
  top: Written;
  cases: WrittenCase[];
  /** The files or folders that may be a solution, likeliest first. */
  candidates: string[];
}

/** Points that are earned by passing all of some cases. The last of them is the one that shows the points. */
export interface Award {
  points: number;
  cases: string[];
}

export function withAwards(cases: readonly WrittenCase[], awards: readonly Award[]): WrittenCase[] {
  const byCase = new Map(awards.filter(({ points }) => points > 0).map((award) => [award.cases.at(-1), award]));
  return cases.map(({ name, ...keys }) => {
    const award = byCase.get(name);
    const all = [...new Set(award?.cases)].filter((each) => each !== name);
    // A case that is needed brings its own needs along.
    const nearest = all.findLast((each) => byCase.has(each));
    const implied = new Set(byCase.get(nearest ?? '')?.cases);
    const needs = all.filter((each) => each === nearest || !implied.has(each));
    const points = Number((award?.points ?? 0).toPrecision(12));
    return { name, points, needs: needs.length > 0 ? needs : undefined, ...keys };
  });
}

/** The other tools let tests share a name, or have none. */
export function namer(): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const base = wanted.replace(/[\s\p{Cc}]+/gu, ' ').trim() || `Test ${taken.size + 1}`;
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base} (${count})`;
    taken.add(name);
    return name;
  };
}

/** The value of `input` that sends just this text down a pipe. */
export function inputOf(text: string): unknown {
  if (text === '') return undefined;
  return text.endsWith('\n') && !/[^\P{Cc}\n\t]/u.test(text) ? text : { exactly: text };
}
