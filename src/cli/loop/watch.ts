// `nim test --watch`: a round, and another whenever something that it depends on has changed.

import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { displayPath } from '../../base/disk/paths.ts';
import { visible } from '../../base/text/visible.ts';
import { listOfFew } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import type { Target } from '../../grade/test-spec.ts';
import type { Spec } from '../../spec/types.ts';
import { paintFor, print, printError } from '../print.ts';
import { changesBetween, type Stamps, stampsOf, watchedPaths } from './watched.ts';

/** What a round tells the watch. */
export interface Watcher {
  onLoad(specs: Spec[]): void;
  onWrite(path: string): void;
}

const POLL_MS = 200;
// However large the project, looking takes about this share of a core.
const BUSY_SHARE = 0.1;
// An edit that is saved during a round cannot be told from what the tests write, except that this never stops.
const ROUNDS_TO_BE_OUTPUT = 3;

/** Never returns: Ctrl-C ends it. */
export async function watch(
  named: string[],
  target: Target,
  round: (watcher: Watcher) => Promise<void>,
): Promise<never> {
  let paths = watchedPaths(named, [], target);
  let streaks = new Map<string, number>();
  for (;;) {
    let before = stampsOf(paths);
    const written = new Map<string, string | undefined>();
    await round({
      onLoad(specs) {
        const known = stampsOf(paths);
        paths = watchedPaths(named, specs, target);
        // Only now is it known what the specs use. An edit made while they loaded still counts.
        const edited = new Set(changesBetween(before, known));
        before = new Map([...stampsOf(paths)].map(([path, stamp]) => [path, edited.has(path) ? '' : stamp]));
      },
      onWrite: (path) => written.set(resolve(path), stampsOf([resolve(path)]).get(resolve(path))),
    }).catch((error) => {
      if (!(error instanceof UserError)) throw error;
      printError(error.message);
    });
    // What `tee` makes of our report belongs to the round.
    await sleep(POLL_MS);
    const after = stampsOf(paths);
    const during = changesBetween(before, after).filter(
      (path) => !written.has(path) || written.get(path) !== after.get(path),
    );
    // Logs may have a new name each time.
    const sourceOf = (path: string) => (before.has(path) && after.has(path) ? path : dirname(path));
    streaks = new Map(during.map(sourceOf).map((source) => [source, (streaks.get(source) ?? 0) + 1]));
    let changed = during.filter((path) => (streaks.get(sourceOf(path)) ?? 0) < ROUNDS_TO_BE_OUTPUT);
    if (changed.length === 0) {
      if (during.length > 0) say(`Taken for output, as it changes during every run: ${inWords(during)}.`);
      say('Watching for changes. Ctrl-C leaves.');
      changed = await nextChange(paths, after);
    }
    say(`\nChanged: ${inWords(changed)}.`);
  }
}

/** Waits a little for the rest, as a build or a checkout writes many files. */
async function nextChange(paths: readonly string[], known: Stamps): Promise<string[]> {
  for (let pauseMs = POLL_MS, count = 0; ; ) {
    await sleep(pauseMs);
    const start = performance.now();
    const changed = changesBetween(known, stampsOf(paths));
    if (count > 0 && changed.length === count) return changed;
    count = changed.length;
    pauseMs = Math.max(POLL_MS, (performance.now() - start) / BUSY_SHARE);
  }
}

function inWords(paths: readonly string[]): string {
  return visible(listOfFew(paths.map(displayPath), 3));
}

function say(words: string): void {
  print(`${paintFor(process.stderr)('cyan', words)}\n`, process.stderr);
}
