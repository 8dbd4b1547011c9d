import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { LineComment, Result, Source, SpecRecord } from '../../results/types.ts';

/** What every part of a page may need to know. */
export interface Page {
  /** A student sees nothing of a hidden case but its name, verdict and points, and none of the teacher's notes. */
  reader: 'teacher' | 'student';
  specs: SpecRecord[];
  /** Where an image in `shown/` is loaded from. Undefined if it is gone. */
  imageUrl(file: string): string | undefined;
  /** The start of a text in `shown/`. */
  textOf(file: string): string | undefined;
  /** Only in `nim review`. */
  editor?: Editor | undefined;
}

/** The controls that the review page puts into the shared views. */
export interface Editor {
  /** Beside the score of a case or check. */
  forPart(result: Result, name: string): ComponentChildren;
  /** In place of a line's number, and of its comments. */
  lineNumber(result: Result, source: Source, line: number): ComponentChildren;
  lineComments(result: Result, source: Source, line: number, comments: LineComment[]): ComponentChildren;
}

export const PageContext = createContext<Page>({
  reader: 'student',
  specs: [],
  imageUrl: () => undefined,
  textOf: () => undefined,
});

export function usePage(): Page {
  return useContext(PageContext);
}
