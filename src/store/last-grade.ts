// How `nim grade` was last called for this folder, so that review can grade one student again, and export can find the spec.

import { existsSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { typedLine } from '../base/command.ts';
import { quote } from '../base/text/visible.ts';
import { listOf } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Outcomes, SpecRecord } from '../results/types.ts';
import type { Terms } from '../spec/course.ts';
import { specHash } from '../spec/fingerprint.ts';
import { BUILTIN } from '../spec/load.ts';
import type { Spec } from '../spec/types.ts';
import { readState, writeState } from './out-folder.ts';

const FILE = 'command.json';

interface GradeCall {
  cwd: string;
  spec: string;
  download: string;
  options: Record<string, string | number | boolean | undefined>;
  terms?: Terms | undefined;
}

export function rememberGrade(folder: string, { cwd, spec, download, options, terms }: GradeCall): void {
  const given = Object.entries(options).flatMap(([name, value]) => (value ? [[`--${name}`, value]] : []));
  const call = { cwd, fromHere: relative(folder, cwd), spec, download, ...(terms && { terms: JSON.stringify(terms) }) };
  writeState(folder, FILE, { ...call, ...Object.fromEntries(given) });
}

/** `specPath` is what `loadSpec` takes, from wherever we are now. `words` come after `nim`, in `cwd`. What is `gone` cannot be found. */
export function lastGrade(folder: string, student?: Pick<Outcomes, 'from' | 'submission'>) {
  const stored = readState(folder, FILE);
  const { spec = '', download = '' } = stored;
  // A course's folder may have been moved or copied whole.
  const places = [resolve(folder, stored.fromHere ?? '..'), stored.cwd ?? '.', '.'].filter(existsSync);
  const goneFrom = (place: string, paths: string[]) =>
    paths.filter((each) => !each.startsWith(BUILTIN) && !existsSync(resolve(place, each)));
  const [cwd = '.'] = places.sort(
    (a, b) => goneFrom(a, [spec, download]).length - goneFrom(b, [spec, download]).length,
  );

  // A student's work may have come in an earlier download.
  const own = student?.from && resolve(folder, student.from.path);
  const isElsewhere = own !== undefined && own !== resolve(cwd, download) && existsSync(own);
  const path = isElsewhere ? relative(cwd, own) : download;
  const options = Object.entries({ ...stored, ...(isElsewhere && { '--layout': student?.submission?.layout }) });
  const flags = options.flatMap(([name, value]) => {
    if (!name.startsWith('--') || value === undefined) return [];
    return `${value}` === 'true' ? [name] : [name, `${value}`];
  });
  const roster = stored['--roster'] && resolve(cwd, stored['--roster']);
  const asPath = (each: string) => (each.startsWith('-') ? `./${each}` : each);
  return {
    cwd,
    specPath: spec.startsWith(BUILTIN) ? spec : resolve(cwd, spec),
    downloadPath: resolve(cwd, download),
    rosterPath: roster || undefined,
    /** What its course says in place of the spec. */
    terms: attempt((): Terms => JSON.parse(stored.terms ?? '')),
    words: ['grade', asPath(spec), asPath(path), '--out', asPath(relative(cwd, folder) || '.'), ...flags],
    gone: goneFrom(cwd, [spec, path]),
  };
}

/** Whether what was graded by `record` still holds. A case that has since been hidden changes no score, but must not be handed out. */
export function isAsGraded(spec: Spec, { hash, cases }: SpecRecord): boolean {
  return specHash(spec) === hash && spec.cases.every(({ hidden }, index) => hidden === cases[index]?.hidden);
}

/** Throws, with what to do instead, if the spec or the download is gone. */
export function refuseGone({ cwd, words, gone }: ReturnType<typeof lastGrade>): void {
  if (gone.length === 0) return;
  const command = typedLine([
    'nim',
    ...words.map((each) => (gone.includes(each) ? `PATH/TO/${basename(each)}` : each)),
  ]);
  throw new UserError(
    `${listOf(gone.map(quote), 'and')} cannot be found from ${resolve(cwd)}, so nothing can be run from here. Your choice is saved. Put ${gone.length > 1 ? 'them' : 'it'} back and try again, or run: ${command}`,
  );
}
