// How `nim grade` was last called for this folder, so that review can grade one student again, and export can find the spec.

import { existsSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { typedLine } from '../../base/command.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import type { Results } from '../../results/types.ts';
import { BUILTIN } from '../../spec/load.ts';
import { readState, writeState } from '../out-folder.ts';

const FILE = 'command.json';

interface GradeCall {
  cwd: string;
  spec: string;
  download: string;
  options: Record<string, string | number | boolean | undefined>;
}

export function rememberGrade(folder: string, { cwd, spec, download, options }: GradeCall): void {
  const given = Object.entries(options).flatMap(([name, value]) => (value ? [[`--${name}`, value]] : []));
  writeState(folder, FILE, { cwd, fromHere: relative(folder, cwd), spec, download, ...Object.fromEntries(given) });
}

/** The folder to be in, and the words after `nim`. Throws, with what to do instead, if the spec or download is gone. */
export function lastGrade(folder: string, results: Results): { cwd: string; words: string[] } {
  const { cwd, spec, path, options, gone } = findCall(folder, results);
  if (gone.length > 0) {
    const command = typedLine([
      'nim',
      'grade',
      ...[spec, path].map((each) => (gone.includes(each) ? `PATH/TO/${basename(each)}` : each)),
      '--out',
      folder,
    ]);
    throw new UserError(
      `${listOf(gone.map(quote), 'and')} cannot be found from ${resolve(cwd)}, so nothing can be run from here. Your choice is saved. Put ${gone.length > 1 ? 'them' : 'it'} back and try again, or run: ${command}`,
    );
  }
  const flags = options.flatMap(([name, value]) => (`${value}` === 'true' ? [name] : [name, `${value}`]));
  const asPath = (each: string) => (each.startsWith('-') ? `./${each}` : each);
  return { cwd, words: ['grade', asPath(spec), asPath(path), '--out', resolve(folder), ...flags] };
}

/** What `loadSpec` takes, from wherever we are now. The spec may be gone. */
export function lastSpec(folder: string, results: Results): string {
  const { cwd, spec } = findCall(folder, results);
  return spec.startsWith(BUILTIN) ? spec : resolve(cwd, spec);
}

function findCall(folder: string, { specs, download, sandbox }: Results) {
  const stored = readState(folder, FILE);
  // The first release kept no record, but its results name the same things.
  const spec = stored.spec ?? specs[0]?.file ?? '';
  const path = stored.download ?? download?.path ?? '';
  const implied = { '--layout': download?.layout, '--sandbox': sandbox === 'none' ? 'auto' : sandbox };
  const options = Object.entries(stored.spec ? stored : implied).filter(([name]) => name.startsWith('--'));

  // A course's folder may have been moved or copied whole.
  const places = [resolve(folder, stored.fromHere ?? '..'), stored.cwd ?? '.', '.'].filter(existsSync);
  const goneFrom = (place: string) =>
    [spec, path].filter((each) => !each.startsWith(BUILTIN) && !existsSync(resolve(place, each)));
  const [cwd = '.'] = places.sort((a, b) => goneFrom(a).length - goneFrom(b).length);
  return { cwd, spec, path, options, gone: goneFrom(cwd) };
}
