import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { isFolder } from '../base/disk/files.ts';
import { isInside } from '../base/disk/paths.ts';
import { decodeText } from '../base/text/encoding.ts';
import { nearest } from '../base/text/words.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { isStore } from '../run/project/plan.ts';
import { isCourse, MAX_SPEC_BYTES } from './load.ts';
import { isYamlName, parseYaml } from './yaml.ts';

type Sort = 'spec' | 'assignment' | 'course' | 'data';

/**
 * The specs that a command line names. A folder stands for those in it and below it, and no name at all for `specs`.
 * Below an assignment or a course there may be students' work, whose commands must never be run as the user's own. Unless the
 * folder is `specs`, that may lie in any of its subfolders.
 * What looks like a spec there is only passed to `onWithheld`.
 */
export function findSpecs(named: readonly string[], onWithheld?: (labels: string[]) => void): string[] {
  if (named.length === 0 && !existsSync('specs')) {
    const [near] = readdirSync('.')
      .filter((name) => isYamlName(name) && !name.startsWith('.') && sortOf(name, true) !== 'data')
      .sort();
    const fix = near
      ? `Name the spec, such as ${near}.`
      : 'Name a spec or a README to test, or start a spec with `nim init -- COMMAND`.';
    throw new UserError(`There is no folder specs/ here. ${fix}`);
  }
  const withheld: string[] = [];
  const labels = (named.length > 0 ? named : ['specs']).flatMap((label) => {
    if (!isFolder(label)) return [label];
    const all = yamlFilesIn(label, new Set()).map((path) => ({
      path,
      sort: sortOf(path, isInside(dirname(path), label)),
    }));
    const graded = all
      .filter(({ sort }) => sort === 'assignment' || sort === 'course')
      .map(({ path }) => (basename(resolve(label)) === 'specs' ? dirname(path) : join(label, '.')));
    const isWithheld = (path: string) =>
      graded.some((folder) => !isInside(dirname(path), folder) && isInside(folder, path));
    const specs = all.filter(({ sort }) => sort === 'spec' || sort === 'assignment').map(({ path }) => path);
    withheld.push(...specs.filter(isWithheld));
    const own = specs.filter((path) => !isWithheld(path));
    if (own.length > 0) return own;
    const likely = all.find(({ sort }) => sort === 'assignment')?.path ?? specs[0];
    const fix = likely
      ? `Those below it may be a student's. Name yours, such as ${likely}.`
      : 'Name a spec, or start one with `nim init -- COMMAND`.';
    throw new UserError(`There is no ${all.length > 0 ? 'spec' : '.yaml file'} in ${label}. ${fix}`);
  });
  const left = withheld.filter((label) => !labels.includes(label));
  if (left.length > 0) onWithheld?.(left);
  return [...new Set(labels)];
}

/** A folder's own come first. Hidden folders and installed packages are passed over, and links lead into each folder once, and never above the first. */
function yamlFilesIn(folder: string, seen: Set<string>): string[] {
  const real = realpathSync(folder);
  const [top] = seen;
  if (seen.has(real) || (top && isInside(real, top))) return [];
  seen.add(real);
  const names = namesIn(folder)
    .filter((name) => !name.startsWith('.'))
    .sort();
  const folders = names.map((name) => join(folder, name)).filter(isFolder);
  const files = names.filter(isYamlName).map((name) => join(folder, name));
  return [
    ...files.filter((path) => !folders.includes(path)),
    ...folders.filter((path) => !isStore(path)).flatMap((path) => yamlFilesIn(path, seen)),
  ];
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    throw new UserError(
      `Cannot look for specs in ${folder}: ${causeOf(error)}. Name the specs, or the folders that hold them.`,
    );
  }
}

/** In doubt it is a spec, so that a broken one is reported and not passed over. `isNear`: it lies in the very folder that was named. */
function sortOf(path: string, isNear: boolean): Sort {
  const text = attempt(() => (statSync(path).isFile() ? decodeText(readFileSync(path)) : undefined));
  if (text === undefined) return 'spec';
  const parsed = text.length <= MAX_SPEC_BYTES ? parseYaml(text) : undefined;
  if (!parsed?.data || parsed.mistakes.length > 0) {
    return isNear || /^[\t {]*["']?(?:cases|expect|transcript)["']?\s*:/m.test(text) ? 'spec' : 'data';
  }
  if (isCourse(parsed.data)) return 'course';
  const top: Record<string, unknown> = Object(parsed.data);
  const listsCases = ([key, value]: [string, unknown]) =>
    Array.isArray(value) &&
    value
      .map(Object)
      .some((item) => 'name' in item && (nearest(key, ['cases']) || 'expect' in item || 'transcript' in item));
  const isSpec = top.cases === '' || typeof top.cases === 'object' || Object.entries(top).some(listsCases);
  if (!isSpec) return isNear && ('program' in top || 'submission' in top) ? 'spec' : 'data';
  return 'submission' in top ? 'assignment' : 'spec';
}
