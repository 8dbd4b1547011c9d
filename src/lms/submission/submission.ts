import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { displayPath } from '../../base/files.ts';
import { causeOf, UserError } from '../../base/user-error.ts';
import type { Entry } from '../download/entry.ts';
import { listFolder } from '../download/folder.ts';
import type { Claim, Item, Student } from '../download/layout.ts';
import type { LayoutName } from '../systems/index.ts';

export interface Submission extends Student {
  /** The latest attempt. */
  entries: Entry[];
  /** Earlier attempts, each in a folder named after it. */
  earlier: Entry[];
  /** `file`: one file, named after the student. `canvas`: the LMS may have numbered any file's name. */
  naming: 'own' | 'file' | 'canvas';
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
    throw new UserError(
      `Cannot read ${displayPath(path)}: ${causeOf(cause)}. Name the file or folder that holds the work.`,
      { cause },
    );
  }
}

/** One submission a student, in the order of their names. `folder` is where the items lie, if they are unpacked. */
export function gather(
  items: Item[],
  claims: (Claim | undefined)[],
  layout: LayoutName,
  folder: string | undefined,
): Submission[] {
  const byId = new Map<string, { student: Student; parts: { item: Item; claim: Claim }[] }>();
  for (const [index, item] of items.entries()) {
    const claim = claims[index];
    if (!claim) continue;
    for (const student of claim.students) {
      const gathered = byId.get(student.id) ?? { student, parts: [] };
      gathered.student = { ...gathered.student, late: gathered.student.late || student.late };
      gathered.parts.push({ item, claim });
      byId.set(student.id, gathered);
    }
  }
  const order = new Intl.Collator('en', { numeric: true });
  return [...byId.values()]
    .map(({ student, parts }): Submission => {
      const latest = parts
        .map(({ claim }) => claim.attempt ?? '')
        .sort()
        .at(-1);
      const entriesOf = ({ item, claim }: (typeof parts)[number], prefix: string) =>
        claim.file === null
          ? []
          : item.entries.map((entry) => ({
              ...entry,
              name: prefix + (item.isFolder ? entry.name : (claim.file ?? entry.name)),
            }));
      const isLatest = ({ claim }: (typeof parts)[number]) => (claim.attempt ?? '') === latest;
      const alone = parts.length === 1 ? parts[0]?.item : undefined;
      return {
        ...student,
        entries: parts.filter(isLatest).flatMap((part) => entriesOf(part, '')),
        earlier: parts
          .filter((part) => !isLatest(part))
          .flatMap((part) => entriesOf(part, `attempt-${part.claim.attempt}/`)),
        naming: layout === 'canvas' ? 'canvas' : layout === 'plain' && alone && !alone.isFolder ? 'file' : 'own',
        path: folder && alone && (alone.isFolder || layout === 'plain') ? join(folder, alone.name) : undefined,
      };
    })
    .sort((a, b) => order.compare(a.name, b.name) || order.compare(a.id, b.id));
}
