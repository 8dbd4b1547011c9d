import { hashValue } from '../base/hash.ts';
import { quote } from '../base/visible.ts';
import type { OverrideRow } from '../results/overrides.ts';
import type { Result } from '../results/types.ts';
import type { OutFolder } from './out-folder.ts';

/** A row is tied to the version of the submission that the teacher had before them: the one last graded. */
export function outdatedRows(out: OutFolder, rows: readonly OverrideRow[], results: readonly Result[]): string[] {
  const current = new Map(results.map(({ submission }) => [submission?.id ?? '', submission?.hash ?? '']));
  const lastGraded = new Map(Object.entries(out.readState('versions.json')));
  const known = out.readState('override-versions.json');
  const versions: Record<string, string> = {};
  const warnings = rows.flatMap(({ place, id, target, value, comment }) => {
    const key = hashValue([id, target, value, comment]);
    const version = known[key] || lastGraded.get(id) || current.get(id) || '';
    versions[key] = version;
    return target.kind !== 'file' && version && current.get(id) && version !== current.get(id)
      ? [
          `${place}: This row was made for an earlier version of the submission of ${quote(id)}. It still applies: remove it, or edit it to confirm it.`,
        ]
      : [];
  });
  out.writeState('override-versions.json', versions);
  out.writeState('versions.json', Object.fromEntries(current));
  return warnings;
}
