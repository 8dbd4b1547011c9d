// Reads a copy of an output folder without writing to it, not even a lock.

import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { readBytes, stampOf, writeAtomically } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { shortHash } from '../../base/short-hash.ts';
import { UserError } from '../../base/user-error.ts';
import { SHEET_NAMES } from '../../results/decisions/entries.ts';
import { finaliser } from '../../results/finalise.ts';
import type { ClassOutcomes } from '../../results/types.ts';
import { DecisionFiles, sheetsStamp } from '../decision-files.ts';
import { ledgerPath } from '../ledger.ts';
import { STATE } from '../lock.ts';
import { migrate } from '../migration/migrate.ts';
import { MAX_STORED_BYTES, RESULTS_FILE, statePath } from '../out-folder.ts';
import { hasOutcomes, outcomesPath, readOutcomes } from '../outcomes-file.ts';

export interface Copy {
  folder: string;
  graded: ClassOutcomes;
  /** Each row knows what it was about in the copy, also one that only a spreadsheet has seen. */
  files: DecisionFiles;
}

export function readCopy(folder: string): Copy {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError(`${displayPath(folder)} is not a folder. Name a copy of the output folder, unpacked.`);
  }
  // Somebody may be marking it.
  const stamp = () => [sheetsStamp(folder), stampOf(ledgerPath(folder)), stampOf(outcomesPath(folder))].join();
  for (;;) {
    const before = stamp();
    const read = hasOutcomes(folder) ? readAsItIs(folder) : readMigrated(folder);
    if (!read) {
      throw new UserError(
        `There is no graded class in ${displayPath(folder)}. Copy the whole output folder, with its hidden folder ${STATE}, which says what each decision was about.`,
      );
    }
    if (stamp() === before) return { folder, ...read };
  }
}

/** Stays while the folder is edited in place. A folder that is put where it was may be somebody else's. */
export function identityOf(folder: string): string {
  return shortHash([realpathSync(folder), statSync(statePath(folder, ''), { throwIfNoEntry: false })?.birthtimeMs]);
}

function readAsItIs(folder: string) {
  const graded = readOutcomes(folder);
  if (!graded) return undefined;
  const files = DecisionFiles.of(folder, graded);
  files.reconcile();
  const decisions = files.decisions();
  files.learn(finaliser(graded)(decisions), decisions);
  return { graded, files };
}

function readMigrated(folder: string) {
  const spare = mkdtempSync(join(tmpdir(), 'nim-copy-'));
  try {
    const notes = (attempt(() => readdirSync(statePath(folder, ''))) ?? []).map((name) => join(STATE, name));
    // By their bytes: a link would lead the migration back into the copy, and the copy may be read-only.
    for (const name of [RESULTS_FILE, ...SHEET_NAMES.map((sheet) => `${sheet}.csv`), ...notes]) {
      if (!statSync(join(folder, name), { throwIfNoEntry: false })?.isFile()) continue;
      writeAtomically(join(spare, name), readBytes(join(folder, name), MAX_STORED_BYTES), { durable: false });
    }
    mkdirSync(statePath(spare, ''), { recursive: true });
    migrate(spare);
    return readAsItIs(spare);
  } catch (cause) {
    if (!(cause instanceof UserError)) throw cause;
    throw new UserError(cause.message.replaceAll(displayPath(spare), displayPath(folder)), { cause });
  } finally {
    rmSync(spare, { recursive: true, force: true });
  }
}
