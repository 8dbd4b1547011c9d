import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../base/user-error.ts';

/** The specs that a command line names. A folder stands for the YAML files in it, and no name at all for `specs`. */
export function findSpecs(named: readonly string[]): string[] {
  if (named.length === 0 && !existsSync('specs')) {
    const [near] = specsIn('.');
    const fix = near ? `Name the spec, such as ${near}.` : 'Name a spec, or start one with `nim init -- COMMAND`.';
    throw new UserError(`There is no folder specs/ here. ${fix}`);
  }
  const labels = (named.length > 0 ? named : ['specs']).flatMap((label) => {
    if (!existsSync(label) || !statSync(label).isDirectory()) return [label];
    const names = specsIn(label);
    if (names.length === 0) {
      throw new UserError(
        `There is no .yaml file in ${label}. Name a spec, or start one with \`nim init -- COMMAND\`.`,
      );
    }
    return names.map((name) => join(label, name));
  });
  return [...new Set(labels)];
}

function specsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /^[^.].*\.ya?ml$/i.test(name))
    .sort();
}
