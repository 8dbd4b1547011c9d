import type { Updates } from '../../author/update.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { firstFew } from '../../base/text/words.ts';
import type { Paint } from '../../report/terminal/style.ts';

const MAX_LINES_SHOWN = 20;

/** What `nim test --update` did to one spec. */
export function updateReport(label: string, { written, refused }: Updates, paint: Paint): string {
  const lines = written.flatMap(({ name, place, changes, isNew }, index) => {
    const previous = written[index - 1];
    const isSameCase = previous?.name === name && previous.place === place;
    const painted = changes.map((line) => paint(line.startsWith('+') ? 'green' : 'red', visible(shorten(line, 160))));
    const shown = firstFew(painted, MAX_LINES_SHOWN, (count) => `and ${count} more lines`);
    return [
      isSameCase
        ? paint('dim', '  ┊')
        : paint('bold', visible(`${isNew ? 'Recorded' : 'Updated'} "${name}" in ${place}`)),
      ...shown.map((line) => `  ${line}`),
    ];
  });
  const refusals = refused.map(({ name, reason }) => paint('yellow', visible(`Not updated: "${name}". ${reason}`)));
  const all = [...lines, ...refusals];
  return `${(all.length > 0 ? all : [`Nothing to update in ${visible(label)}.`]).join('\n')}\n\n`;
}
