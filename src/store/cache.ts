// Finished work, cached as it completes, so that an interrupted run carries on and a regrade redoes only what changed.
// The file is a journal with a line for each piece of work: its key, a tab, and JSON. A torn line is passed over.
import { appendFileSync, closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { filesNear, writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { hashFiles, hashValue } from '../base/hash.ts';
import { once } from '../base/once.ts';
import { packageRoot, packageVersion } from '../base/package.ts';
import { causeOf, UserError } from '../base/user-error.ts';

/** In the output folder's own state. */
export const CACHE_FILE = 'kept';

export class RunCache {
  private readonly path: string;
  private descriptor: number;
  private readonly conditions: string;
  private readonly reuse: boolean;
  private readonly earlier: Buffer;
  /** Key → where its JSON lies in `earlier`. */
  private readonly places = new Map<string, [number, number]>();
  private readonly used = new Set<string>();

  /**
   * `conditions` is all that any piece of work depends on, beyond its own key. `fresh` forgets all earlier work.
   * Without `reuse`, that stays but is not looked at.
   */
  constructor(path: string, conditions: unknown, { fresh, reuse }: { fresh: boolean; reuse: boolean }) {
    this.path = path;
    this.reuse = reuse;
    this.conditions = hashValue([toolVersion(), conditions]);
    this.descriptor = this.writing(() => openSync(path, fresh ? 'w' : 'a'));
    this.earlier = readFileSync(path);
    for (const [key, start, end] of entriesOf(this.earlier)) this.places.set(key, [start, end]);
  }

  /** The cached value, or else that of `work`, which is then cached if it is fit to be. */
  async get<Value>(about: unknown, work: () => Promise<Value>, isFit: (value: Value) => boolean): Promise<Value> {
    const key = hashValue([this.conditions, about]);
    this.used.add(key);
    const cached = this.reuse ? this.find<Value>(key) : undefined;
    if (cached && isFit(cached)) return cached;
    const value = await work();
    // The line break comes first, to end a line that a full disk tore.
    if (isFit(value)) this.writing(() => appendFileSync(this.descriptor, `\n${key}\t${JSON.stringify(value)}`));
    return value;
  }

  /** After a whole class: drops work that nothing refers to any more, once that is most of the file. */
  tidy(): void {
    if ([...this.places.keys()].filter((key) => !this.used.has(key)).length <= this.used.size) return;
    const all = readFileSync(this.path);
    const live = [...entriesOf(all)].filter(([key]) => this.used.has(key));
    // Windows cannot replace a file that is open.
    this.close();
    try {
      writeAtomically(
        this.path,
        live.map(([key, start, end]) => `\n${key}\t${all.toString('utf8', start, end)}`),
      );
    } finally {
      this.descriptor = this.writing(() => openSync(this.path, 'a'));
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private find<Value>(key: string): Value | undefined {
    const place = this.places.get(key);
    return place && attempt(() => JSON.parse(this.earlier.toString('utf8', ...place)));
  }

  private writing<Result>(write: () => Result): Result {
    try {
      return write();
    } catch (cause) {
      throw new UserError(
        `Cannot write ${displayPath(this.path)}: ${causeOf(cause)}. Fix that and run the same command: it carries on from here.`,
        { cause },
      );
    }
  }
}

function* entriesOf(journal: Buffer): Generator<[key: string, start: number, end: number]> {
  for (let from = 0; from < journal.length; ) {
    const lineEnd = journal.indexOf('\n', from);
    const end = lineEnd < 0 ? journal.length : lineEnd;
    const tab = journal.subarray(from, end).indexOf('\t');
    if (tab > 0) yield [journal.toString('latin1', from, from + tab), from + tab + 1, end];
    from = end + 1;
  }
}

/** The command line's bundle is named after its content, so this changes with every change to the code. */
export const toolVersion = once((): unknown => {
  const dist = join(packageRoot(), 'dist');
  return [
    packageVersion(),
    hashFiles(filesNear(join(dist, 'runners'))),
    existsSync(dist) &&
      readdirSync(dist)
        .filter((name) => name.endsWith('.js'))
        .sort(),
  ];
});
