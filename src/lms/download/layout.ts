import type { Entry } from './entry.ts';

/** A file or folder at the top of a download. */
export interface Item {
  name: string;
  isFolder: boolean;
  /** For a file, itself. For a folder, all that is in it, named from there. */
  entries: Entry[];
  /** Where it lies, unless that is in a zip. */
  path?: string | undefined;
}

export interface Student {
  id: string;
  name: string;
  late: boolean;
  /** That of the download in which they were found, which says what their id means. By default, plain folders. */
  layout?: string | undefined;
  /** Other ways in which a gradebook may know them, such as an email address. */
  aliases?: string[] | undefined;
  /** What their download calls them, where a roster has given another name. */
  inDownload?: Pick<Student, 'name' | 'aliases'> | undefined;
  /** The same for all who handed this work in together. */
  team?: string | undefined;
}

/** Whose an item is. */
export interface Claim {
  /** None for what the LMS itself adds. */
  students: Student[];
  /** Of a student's attempts, the one whose `attempt` sorts last is graded. */
  attempt?: string;
  /** When it was handed in, as ISO 8601, where that is beyond doubt. */
  time?: string | undefined;
  /** Keeps the item apart from the student's others, where it is not known which is the latest. */
  folder?: string;
  /** The file's own name, less what the LMS put before it. Null if it is not the student's work. */
  file?: string | null;
  /** The work, where that is not the item's own files, and the commit that it is from. */
  entries?: Entry[];
  commit?: string | undefined;
}

export interface LayoutContext {
  /** The names and globs that a submission must hold. */
  required: readonly string[];
  readText(item: Item): Promise<string>;
  /** A free path each time. */
  spare(): string;
}

/** One answer an item, undefined for those that it does not recognise. */
export type Layout = (items: readonly Item[], context: LayoutContext) => Promise<(Claim | undefined)[]>;

/** For what the LMS itself adds to a download. */
export const OWN_FILE: Claim = { students: [], file: null };
