import { displayPath } from '../../base/disk/paths.ts';
import { KIT_TOOL_FOLDER } from '../../base/kit.ts';
import { causeOf, UserError } from '../../base/user-error.ts';

/** A file or folder in a download, whether that is a zip or is unpacked. */
export interface Entry {
  /** Relative, with `/`, as the download gives it. It is not safe to use on disk. */
  name: string;
  kind: 'file' | 'folder' | 'link';
  bytes: number;
  /** Where it lies, in a download that is unpacked. */
  path?: string;
  /** Where its content is on disk. A zip's entry is first written to `spare`, a free path of the caller's. */
  save(spare: () => string): Promise<string>;
}

export const DOWNLOAD_LIMITS = { entries: 200_000, bytes: 20 * 2 ** 30 };
export const SUBMISSION_LIMITS = { entries: 5_000, bytes: 128 * 2 ** 20, nesting: 3 };

const JUNK_FOLDER = /^(?:__MACOSX|__pycache__|\.git|\.svn|\.idea|\.vscode|\.vs|\.?venv|\.ipynb_checkpoints)$/;
const JUNK_FILE = /^(?:\.DS_Store|Thumbs\.db|desktop\.ini|\._.*)$/;

/** What an editor or an operating system left, and nobody meant to hand in. */
export function isJunk(name: string): boolean {
  return name.split('/').some((part) => part === KIT_TOOL_FOLDER || JUNK_FOLDER.test(part) || JUNK_FILE.test(part));
}

/** The entries below a folder, named from there. */
export function below<Named extends { name: string }>(folder: string, entries: readonly Named[]): Named[] {
  if (folder === '') return [...entries];
  return entries
    .filter(({ name }) => name.startsWith(`${folder}/`))
    .map((entry) => ({ ...entry, name: entry.name.slice(folder.length + 1) }));
}

/** The same order on every machine and in every locale. */
export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : Number(a.name > b.name);
}

export function unreadable(path: string, cause: unknown, advice: string): UserError {
  return new UserError(`Cannot read ${displayPath(path)}: ${causeOf(cause)}. ${advice}`, { cause });
}
