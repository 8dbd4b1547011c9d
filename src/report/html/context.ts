import { type ComponentChildren, type ComponentType, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Notebook } from '../../languages/python/notebook/cells.ts';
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
  /** Only in the page where students check their own work: the way to run a failed case again. */
  Replay?: ComponentType<{ name: string }> | undefined;
}

/** The controls that the review page puts into the shared views. */
export interface Editor {
  /** Beside the score of a case or check. */
  MarkButton: ComponentType<{ result: Result; name: string }>;
  /** A line of source, with its number and its comments. */
  Line: ComponentType<{ result: Result; source: Source; line: number } & LineContent>;
}

export interface LineContent {
  comments: LineComment[];
  notebook: Notebook | undefined;
  /** The code, and the findings about it. */
  children: ComponentChildren;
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
