// Finished work, kept as it completes, so that an interrupted run carries on and a regrade redoes only what changed.
// The file is a journal with a line for each piece of work: its key, a tab, and JSON. A torn line is passed over.
import { appendFileSync, closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, writeAtomically } from '../base/files.ts';
import { hashFiles, hashValue } from '../base/hash.ts';
import { packageRoot, packageVersion } from '../base/package.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import type { Case } from '../spec/spec.ts';
import type { Grader } from './grader.ts';
import type { Outcome } from './result.ts';

export interface Keeper {
  /** The kept outcome of a case for the submission that `identity` stands for, or else that of `work`. */
  outcome(identity: unknown, testCase: Case, work: () => Promise<Outcome>): Promise<Outcome>;
}

export const keepNothing: Keeper = { outcome: (_identity, _testCase, work) => work() };

export class Journal implements Keeper {
  reused = 0;
  private readonly path: string;
  private readonly descriptor: number;
  private readonly setting: string;
  private readonly reuse: boolean;
  private readonly earlier: Buffer;
  /** Key → where its JSON lies in `earlier`. */
  private readonly places = new Map<string, [number, number]>();
  private readonly used = new Set<string>();
  private readonly fingerprints = new Map<Case, string>();

  /** `fresh` forgets all earlier work. Without `reuse`, it stays but is not looked at. */
  constructor(path: string, grader: Grader, { fresh, reuse }: { fresh: boolean; reuse: boolean }) {
    this.path = path;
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

  async outcome(identity: unknown, testCase: Case, work: () => Promise<Outcome>): Promise<Outcome> {
    const key = hashValue([this.setting, identity, this.fingerprint(testCase)]);
    this.used.add(key);
    const kept = this.reuse ? this.find(key) : undefined;
    if (kept) {
      this.reused++;
      return kept;
    }
    const outcome = await work();
    // The line break comes first, to end a line that a full disk tore.
    if (outcome.verdict !== 'error')
      this.writing(() => appendFileSync(this.descriptor, `\n${key}\t${JSON.stringify(outcome)}`));
    return outcome;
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

  private find(key: string): Outcome | undefined {
    const place = this.places.get(key);
    try {
      return place && JSON.parse(this.earlier.toString('utf8', ...place));
    } catch {
      return undefined;
    }
  }

  /** All of a case that can change an outcome. Its name, points and hint cannot. */
  private fingerprint(testCase: Case): string {
    const known = this.fingerprints.get(testCase);
    if (known) return known;
    const { name, line, points, layoutCredit, hidden, hint, transcript, stderr, writes, files, ...rest } = testCase;
    const written = Object.entries(writes).map(([file, { text }]) => [file, text]);
    const fingerprint = hashValue([rest, transcript?.text, stderr?.text, written, hashFiles(files)]);
    this.fingerprints.set(testCase, fingerprint);
    return fingerprint;
  }

  private writing<Result>(write: () => Result): Result {
    try {
      return write();
    } catch (cause) {
      throw new UserError(
        `Cannot write ${displayPath(this.path)}: ${causeOf(cause)}. Mend that and run the same command: it carries on from here.`,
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
