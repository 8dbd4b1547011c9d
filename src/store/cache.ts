// Finished work, kept as it completes, so that an interrupted run carries on and a regrade redoes only what changed.
// The file is a journal with a line for each piece of work: its key, a tab, and JSON. A torn line is passed over.
import { appendFileSync, closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { displayPath, writeAtomically } from '../base/files.ts';
import { hashFiles, hashValue } from '../base/hash.ts';
import { packageRoot, packageVersion } from '../base/package.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import type { Check } from '../checks/check.ts';
import type { Grader } from '../grade/grader.ts';
import type { Case, Spec } from '../spec/types.ts';

export interface Keeper {
  /**
   * The value kept for this task and the submission that `identity` stands for, or else that of `work`, which is then
   * kept unless it is our own failure. The task is a case, or the spec's checks.
   */
  keep<Value>(
    identity: unknown,
    task: Case | Check[],
    work: () => Promise<Value>,
    failed: (value: Value) => boolean,
  ): Promise<Value>;
}

export const keepNothing: Keeper = { keep: (_identity, _task, work) => work() };

export class Journal implements Keeper {
  reusedRuns = 0;
  private readonly spec: Spec;
  private readonly path: string;
  private readonly descriptor: number;
  private readonly setting: string;
  private readonly reuse: boolean;
  private readonly earlier: Buffer;
  /** Key → where its JSON lies in `earlier`. */
  private readonly places = new Map<string, [number, number]>();
  private readonly used = new Set<string>();
  private readonly fingerprints = new Map<Case | Check[], string>();

  /** `fresh` forgets all earlier work. Without `reuse`, it stays but is not looked at. */
  constructor(path: string, grader: Grader, { fresh, reuse }: { fresh: boolean; reuse: boolean }) {
    this.path = path;
    this.spec = grader.spec;
    this.reuse = reuse;
    const { rules, interpreters, confinement, host } = grader;
    this.setting = hashValue([
      toolVersion(),
      rules,
      interpreters,
      confinement.toolchain.executables,
      !!confinement.sandbox,
      host.driver.name,
    ]);
    this.descriptor = this.writing(() => openSync(path, fresh ? 'w' : 'a'));
    this.earlier = readFileSync(path);
    for (const [key, start, end] of entriesOf(this.earlier)) this.places.set(key, [start, end]);
  }

  async keep<Value>(
    identity: unknown,
    task: Case | Check[],
    work: () => Promise<Value>,
    failed: (value: Value) => boolean,
  ): Promise<Value> {
    const fingerprint = this.fingerprints.get(task) ?? fingerprintOf(task, this.spec);
    this.fingerprints.set(task, fingerprint);
    const key = hashValue([this.setting, identity, fingerprint]);
    this.used.add(key);
    const kept = this.reuse ? this.find<Value>(key) : undefined;
    if (kept) {
      if (!Array.isArray(task)) this.reusedRuns++;
      return kept;
    }
    const value = await work();
    // The line break comes first, to end a line that a full disk tore.
    if (!failed(value)) this.writing(() => appendFileSync(this.descriptor, `\n${key}\t${JSON.stringify(value)}`));
    return value;
  }

  /** After a whole class: drops work that nothing refers to any more, once that is most of the file. */
  tidy(): void {
    if ([...this.places.keys()].filter((key) => !this.used.has(key)).length <= this.used.size) return;
    const all = readFileSync(this.path);
    const live = [...entriesOf(all)].filter(([key]) => this.used.has(key));
    writeAtomically(
      this.path,
      live.map(([key, start, end]) => `\n${key}\t${all.toString('utf8', start, end)}`),
    );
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

/** All that can change what comes of a task. A case's name, points and hint cannot. */
export function fingerprintOf(task: Case | Check[], spec: Spec): string {
  if (Array.isArray(task)) return hashValue([task, spec.starter, hashFiles(spec.defaults.files)]);
  const { name, line, points, layoutCredit, hidden, hint, inputFile, transcript, stderr, writes, files, ...rest } =
    task;
  const written = Object.entries(writes).map(([file, { text }]) => [file, text]);
  return hashValue([rest, transcript?.text, stderr?.text, written, hashFiles(files)]);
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

/** The bundle's files are named after their content, so this changes with every change to the code. */
function toolVersion(): unknown {
  const dist = join(packageRoot(), 'dist');
  return [
    packageVersion(),
    existsSync(dist) &&
      readdirSync(dist)
        .filter((name) => name.endsWith('.js'))
        .sort(),
  ];
}
