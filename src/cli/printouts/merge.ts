import { typedLine } from '../../base/command.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { quote, visible } from '../../base/text/visible.ts';
import { firstFew, listOf, plural } from '../../base/text/words.ts';
import type { Merged, MergedCopy } from '../../store/merge/merge.ts';

export function mergeReport({ copies, clashing, outdated }: Merged, folder: string): string {
  const held = (ids: string[], why: string) =>
    ids.length > 0 ? `${plural(ids.length, 'grade is', 'grades are')} held, as ${why}: ${few(ids)}.` : [];
  const holds = [
    held(clashing, 'marks clash'),
    held(outdated, 'a decision was about other work, or a case that differs here'),
  ].flat();
  const next = holds.length > 0 ? [`To decide: ${typedLine(['nim', 'review', displayPath(folder)])}`] : [];
  return [...copies.flatMap(copyLines), ...holds, ...next].map((line) => `${visible(line)}\n`).join('');
}

export function needsTeacher({ copies, clashing, outdated }: Merged): boolean {
  return clashing.length + outdated.length > 0 || copies.some(({ strangers }) => strangers.length > 0);
}

function copyLines({ folder, added, changed, takenBack, strangers }: MergedCopy): string[] {
  const counts = Object.entries({ added, changed, 'taken back': takenBack })
    .filter(([, count]) => count > 0)
    .map(([what, count], index) => `${index === 0 ? plural(count, 'decision') : count} ${what}`);
  const summary = `${displayPath(folder)}: ${listOf(counts, 'and') || 'no decision here changes'}.`;
  if (strangers.length === 0) return [summary];
  return [summary, `  Left out, as their work is not graded here: ${few(strangers)}. Grade it, and merge again.`];
}

function few(ids: readonly string[]): string {
  return firstFew(ids.map(quote), 5).join(', ');
}
