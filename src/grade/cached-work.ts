import { existsSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import type { Command } from '../base/command.ts';
import { filesNear } from '../base/disk/files.ts';
import { hasFolder } from '../base/disk/paths.ts';
import { hashFiles, hashValue } from '../base/hash.ts';
import { once } from '../base/once.ts';
import { showsFailure } from '../languages/failures.ts';
import { isSource, usedFiles } from '../languages/uses.ts';
import { shownPaths } from '../replay/shown-files.ts';
import type { Cause, CheckOutcome, Outcome } from '../results/types.ts';
import { findProgram } from '../run/command/find.ts';
import { programsIn, wordsOf } from '../run/command/parse.ts';
import { withAbsolutePaths } from '../run/command/paths.ts';
import type { Toolchain } from '../run/command/toolchain.ts';
import { caseFingerprint, checksFingerprint } from '../spec/fingerprint.ts';
import { filesBelow } from '../spec/given-files.ts';
import { type Case, judgesOf, runsOf } from '../spec/types.ts';
import { RunCache, toolVersion } from '../store/cache.ts';
import type { Grader } from './grader.ts';

// Anything larger is an interpreter, which its size and time tell apart.
const MAX_HASHED_BYTES = 2 ** 20;

/** What grading takes from the cache and leaves in it. Our own failures are never cached. */
export class CachedWork {
  reusedRuns = 0;
  /** Of all that its work depends on, apart from the students' files. */
  readonly version: string;
  private readonly openCache: () => RunCache;
  private readonly fingerprints: Map<Case, string>;
  private readonly checksFingerprint: string;
  private readonly reference: unknown;
  private readonly keepIn: string;

  constructor(path: string, grader: Grader, options = { fresh: false, reuse: true }) {
    const { spec, rules, interpreters, confinement, host } = grader;
    const conditions = [
      rules,
      interpreters,
      confinement.toolchain.executables,
      confinement.sandbox,
      host.driver.name,
      host.servers !== undefined,
    ];
    const filesOf = (...commands: (Command | undefined)[]) => outsideFiles(commands, confinement.toolchain);
    const shared = filesOf(rules.build, rules.run);
    this.fingerprints = new Map(
      spec.cases.map((each) => [
        each,
        hashValue([
          caseFingerprint(each),
          shared,
          filesOf(...runsOf(each).flatMap(({ run, args }) => [run, ['', ...args]])),
          ...judgesOf(each).map(({ command }) => filesOf(command, programsOnPath(command))),
        ]),
      ]),
    );
    const { provided, words, modules, called, dictated } = grader.checker;
    const linters = filesOf(...spec.checks.map(({ run }) => run));
    this.checksFingerprint = hashValue([checksFingerprint(spec), linters, provided, words, modules, called, dictated]);
    const { program = [], solution } = spec;
    const solutionFiles = solution ? filesBelow({ name: '', path: solution }) : [];
    this.reference = [program, filesOf(withAbsolutePaths(program, dirname(spec.file))), hashFiles(solutionFiles)];
    this.keepIn = host.keepIn;
    this.openCache = once(() => new RunCache(path, conditions, options));
    this.version = hashValue([
      toolVersion(),
      conditions,
      [...this.fingerprints.values()],
      this.checksFingerprint,
      this.reference,
    ]);
  }

  get cache(): RunCache {
    return this.openCache();
  }

  /** `whose` stands for the student and their files. */
  async run(whose: unknown, testCase: Case, work: () => Promise<Outcome>): Promise<Outcome> {
    let isReused = true;
    const redo = () => {
      isReused = false;
      return work();
    };
    const isFit = (outcome: Outcome) => isLasting(outcome, this.keepIn);
    const outcome = await this.cache.get([whose, this.fingerprints.get(testCase)], redo, isFit);
    if (isReused) this.reusedRuns++;
    return outcome;
  }

  causes(whose: unknown, testCase: Case, work: () => Promise<Cause[] | undefined>): Promise<Cause[] | undefined> {
    return this.cache.get(['causes', whose, this.fingerprints.get(testCase)], work, Boolean);
  }

  /** `prove` throws unless the reference repeats itself in the case. */
  async repeatable(testCase: Case, prove: () => Promise<void>): Promise<void> {
    await this.cache.get([this.reference, this.fingerprints.get(testCase)], () => prove().then(() => true), Boolean);
  }

  /** `whose` stands for the student, their files, and what the cases have shown of them. */
  checks(whose: unknown, work: () => Promise<CheckOutcome[]>): Promise<CheckOutcome[]> {
    return this.cache.get([whose, this.checksFingerprint], work, (all) => all.every(isLastingCheck));
  }
}

export function isLasting(outcome: Outcome, folder: string): boolean {
  return (
    outcome.verdict !== 'error' &&
    !lacksModule(outcome) &&
    shownPaths(outcome).every((path) => existsSync(join(folder, path)))
  );
}

export function isLastingCheck({ state }: CheckOutcome): boolean {
  return state !== 'unchecked' && state !== 'command-failed';
}

/** Hashes of the teacher's own programs and files that commands name by path or find on PATH, and of what those use. */
function outsideFiles(commands: readonly (Command | undefined)[], { programs }: Toolchain): string[] {
  const words = commands.flatMap((command) => wordsOf(command ?? []));
  const paths = words.map((word) => programs[word] ?? word.replace(/^-[\w-]+=/, '')).filter((path) => isAbsolute(path));
  return paths.flatMap((path) => {
    const stats = attempt(() => statSync(path));
    if (!stats?.isFile()) return [];
    if (stats.size > MAX_HASHED_BYTES) return `${stats.size} ${stats.mtimeMs}`;
    const own = [{ name: basename(path), path }];
    return hashFiles([...own, ...(isSource(path) ? usedFiles(own, filesNear(dirname(path))) : [])]);
  });
}

/** A judge's programs are no part of the toolchain, which is what submissions may see. */
function programsOnPath(command: Command): string[] {
  const names = programsIn(command).filter((name) => !hasFolder(name));
  return names.flatMap((name) => findProgram(name, process.env.PATH ?? '', '.') ?? []);
}

/** It may be installed by the next grading, which we could not see. */
function lacksModule({ log = '', transcript, skipped = [] }: Outcome): boolean {
  return showsFailure(
    'missingModule',
    [log, transcript.slice(-4000), ...skipped.map(({ reason }) => reason)].join('\n'),
  );
}
