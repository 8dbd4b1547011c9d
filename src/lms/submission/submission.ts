import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { groupBy } from '../../base/group-by.ts';
import { once } from '../../base/once.ts';
import { type Entry, unreadable } from '../download/entry.ts';
import { listFolder } from '../download/folder.ts';
import type { Claim, Item, Student } from '../download/layout.ts';
import type { System } from '../systems/system.ts';

export interface Submission extends Student {
  /** The latest attempt. */
  entries: Entry[];
  /** Earlier attempts, each in a folder named after it. */
  earlier: Entry[];
  /** `file`: one file, named after the student. `numbered`: the LMS may have numbered any file's name. */
  naming: 'own' | 'file' | 'numbered';
  /** The names of the files that the teacher has picked. */
  chosen?: readonly string[];
  /** When each attempt came, by its folder in `earlier`, or by '' for the latest. */
  times?: Map<string, string | undefined>;
  /** What the LMS called the items of the latest attempt. */
  namesInDownload?: string[] | undefined;
  commit?: string | undefined;
  /** Set where it lies on disk by itself, and so can be given to `nim test --submission`. */
  path?: string | undefined;
}

/** One student's file, zip or folder. */
export function submissionAt(path: string): Submission {
  try {
    const stats = statSync(path);
    const id = basename(resolve(path));
    const entries: Entry[] = stats.isDirectory()
      ? listFolder(path)
      : [{ name: id, kind: 'file', bytes: stats.size, save: async () => path }];
    return { id, name: id, late: false, entries, earlier: [], naming: stats.isDirectory() ? 'own' : 'file', path };
  } catch (cause) {
    throw unreadable(path, cause, 'Name the file or folder that holds the work.');
  }
}

/** Nobody's, of files that are at hand. */
export function submissionOfFiles(files: readonly NamedFile[]): Submission {
  const entries = files.map(({ name, path }): Entry => ({ name, kind: 'file', bytes: 0, save: async () => path }));
  return { id: '', name: '', late: false, entries, earlier: [], naming: 'own' };
}

/** One submission a student, in the order of their names. `folder` is where the items lie, if they are unpacked. */
export function gather(
  items: Item[],
  claims: (Claim | undefined)[],
  system: System,
  folder: string | undefined,
): Submission[] {
  const parts = items.flatMap((item, index) => {
    const claim = claims[index];
    return claim?.students.map((student): Part => ({ student, item, claim })) ?? [];
  });
  return [...groupBy(parts, ({ student }) => student.id).values()]
    .map((own) => submissionOf(own, system, folder))
    .sort(compareStudents);
}

const collator = once(() => new Intl.Collator('en', { numeric: true }));

export function compareStudents(a: Student, b: Student): number {
  return collator().compare(a.name, b.name) || collator().compare(a.id, b.id);
}

/** When the work that is graded came. That is an earlier attempt's time, if the teacher has picked only its files. */
export function timeOf({ times, earlier, chosen = [] }: Submission): string | undefined {
  const isEarlier = (file: string) => earlier.some(({ name }) => file === name || file.startsWith(`${name}/`));
  const folders = chosen.map((file) => (isEarlier(file) ? file.slice(0, file.indexOf('/') + 1) : ''));
  return times?.get(folders.includes('') ? '' : (folders.toSorted().at(-1) ?? ''));
}

interface Part {
  student: Student;
  item: Item;
  claim: Claim;
}

function submissionOf(parts: Part[], system: System, folder: string | undefined): Submission {
  const attemptOf = ({ claim }: Part) => claim.attempt ?? '';
  const latest = parts.map(attemptOf).sort().at(-1);
  const current = parts.filter((part) => attemptOf(part) === latest);
  const folderOf = (part: Part) => (attemptOf(part) === latest ? '' : `attempt-${attemptOf(part)}/`);
  const earlier = parts.filter((part) => attemptOf(part) !== latest);
  const alone = parts.length === 1 ? parts[0]?.item : undefined;
  const liesByItself = alone && !parts[0]?.claim.entries && (alone.isFolder || system.isNamedByHand);
  const { student, claim, item } = current[0] as Part;
  let naming: Submission['naming'] = system.numbering ? 'numbered' : 'own';
  if (system.isNamedByHand && alone && !alone.isFolder) naming = 'file';
  return {
    ...(parts[0] as Part).student,
    team: student.team ?? (claim.students.length > 1 ? item.name : undefined),
    late: parts.some(({ student }) => student.late),
    entries: current.flatMap((part) => entriesOf(part, '')),
    earlier: earlier.flatMap((part) => entriesOf(part, folderOf(part))),
    times: new Map(parts.map((part) => [folderOf(part), part.claim.time])),
    namesInDownload: system.isNamedByHand ? undefined : current.map(({ item }) => item.name),
    commit: parts[0]?.claim.commit,
    naming,
    path: folder && liesByItself ? join(folder, alone.name) : undefined,
  };
}

function entriesOf({ item, claim }: Part, prefix: string): Entry[] {
  if (claim.file === null) return [];
  const ownName = item.isFolder ? undefined : claim.file;
  const folder = claim.folder ? `${claim.folder}/` : '';
  return (claim.entries ?? item.entries).map((entry) => ({
    ...entry,
    name: prefix + folder + (ownName ?? entry.name),
  }));
}
