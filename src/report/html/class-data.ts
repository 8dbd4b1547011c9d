// A class's results on their way to a browser. Outcomes that many students share are sent once.
import type { MistakeGroup } from '../../results/mistakes/groups.ts';
import type { CaseResult, Result, Results } from '../../results/types.ts';
import { toJson } from '../json.ts';
import type { Page } from './context.ts';

export interface ClassData {
  all: Results;
  /** File in `shown/` → the start of its text. A page that is opened from disk cannot fetch it. */
  texts: Record<string, string | undefined>;
  /** Only where the page could not work them out from `all`. */
  groups?: MistakeGroup[] | undefined;
}

/** In pieces, so that a large class is never one string. */
export function* packClass({ all: { results, ...shared }, ...rest }: ClassData): Generator<string> {
  yield `[${toJson({ shared, ...rest })}`;
  const numbers = new Map<string, number>();
  for (const result of results) {
    const cases = result.cases.map((each) => {
      const json = JSON.stringify(each);
      const known = numbers.get(json);
      if (known === undefined) numbers.set(json, numbers.size);
      return known ?? each;
    });
    yield `,\n${toJson({ ...result, cases })}`;
  }
  yield ']';
}

type Packed = [
  { shared: Omit<Results, 'results'> } & Omit<ClassData, 'all'>,
  ...(Omit<Result, 'cases'> & { cases: (CaseResult | number)[] })[],
];

export function unpackClass([{ shared, ...rest }, ...packed]: Packed): ClassData {
  const seen: CaseResult[] = [];
  const results = packed.map((result) => ({
    ...result,
    cases: result.cases.flatMap((each) => {
      if (typeof each === 'number') return seen[each] ?? [];
      seen.push(each);
      return each;
    }),
  }));
  return { all: { ...shared, results }, ...rest };
}

/** The teacher's pages lie in the output folder, or are served as if they did. */
export function teacherPage({ all, texts }: ClassData): Page {
  return { reader: 'teacher', specs: all.specs, imageUrl: (file) => file, textOf: (file) => texts[file] };
}
