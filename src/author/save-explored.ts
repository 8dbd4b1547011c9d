import { existsSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { stringify } from 'yaml';
import { writeAtomically } from '../base/disk/files.ts';
import { portablePath } from '../base/disk/paths.ts';
import { firstFew } from '../base/text/words.ts';
import { withAbsolutePaths } from '../run/command/paths.ts';
import { addCases, freeName, type NewCase } from '../spec/edit/save.ts';
import { BLANK_CASE } from '../spec/keys/case.ts';
import { loadToEdit } from '../spec/load.ts';
import { serialiseCase } from '../spec/serialise.ts';
import type { Case, Judge, Spec } from '../spec/types.ts';

/** Adds cases to the spec at `path`, which is started if it is not there. They are worth 0 points, so no grade changes. */
export function saveExplored(source: Spec, cases: readonly Case[], path: string): number {
  const folder = dirname(resolve(path));
  const fromSpec = (file: string) => portablePath(folder, file);
  const home = dirname(source.file);
  const references = {
    judge: ({ command }: Judge) => (folder === home ? command : withAbsolutePaths(command, home)),
    expected: ({ text }: { text: string }) => text,
    file: (file: { path: string }) => fromSpec(file.path),
  };
  if (!existsSync(path)) {
    const start = {
      name: `${source.name}: ${basename(path, extname(path))}`,
      program: source.program && folder !== home ? withAbsolutePaths(source.program, home) : source.program,
      solution: source.solution && fromSpec(source.solution),
      submission: source.submission,
      compare: serialiseCase(source.defaults, BLANK_CASE, references).compare,
      cases: [],
    };
    writeAtomically(path, stringify(start));
  }
  const target = loadToEdit(path);
  const added: NewCase[] = [];
  const { defaults } = target;
  const essence = ({ input, args, end }: Case) => JSON.stringify([input, args, end]);
  const secret = new Set(source.cases.filter(({ hidden }) => hidden).flatMap(piecesOf));
  const shown = new Set(source.cases.filter(({ hidden }) => !hidden).flatMap(piecesOf));
  for (const each of cases) {
    if (target.cases.some((known) => essence(known) === essence(each))) continue;
    // The search reuses what hidden cases type and are given, and students see even a hidden case's name.
    const hidden = piecesOf(each).some((piece) => secret.has(piece) && !shown.has(piece));
    const name = freeName(
      hidden ? 'Explored' : `Explored: ${firstFew(each.input, 12, () => '...').join(' ')}`,
      target,
      added,
    );
    const keys = serialiseCase({ ...each, hidden, name: defaults.name, points: defaults.points }, defaults, references);
    added.push({ name, points: 0, ...keys });
  }
  addCases(target, added);
  return added.length;
}

function piecesOf({ input, args, env, files }: Case): string[] {
  return [...input, ...args, ...Object.values(env), ...files.map(({ path }) => path)];
}
