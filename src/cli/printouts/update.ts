import type { Updates } from '../../author/update.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import type { Paint } from '../../report/terminal/style.ts';

const MAX_LINES_SHOWN = 20;

/** What `nim test --update` did to one spec. */
export function updateReport(label: string, { written, refused }: Updates, paint: Paint): string {
  const lines = written.flatMap(({ name, place, changes, isNew }) => {
    const shown = changes
      .slice(0, MAX_LINES_SHOWN)
      .map((line) => `  ${paint(line.startsWith('+') ? 'green' : 'red', visible(shorten(line, 160)))}`);
    const rest = changes.length - shown.length;
    return [
      paint('bold', visible(`${isNew ? 'Recorded' : 'Updated'} "${name}" in ${place}`)),
      ...shown,
      ...(rest > 0 ? [`  and ${rest} more lines`] : []),
    ];
  });
  const refusals = refused.map(({ name, reason }) => paint('yellow', visible(`Not updated: "${name}". ${reason}`)));
  const all = [...lines, ...refusals];
  return `${(all.length > 0 ? all : [`Nothing to update in ${visible(label)}.`]).join('\n')}\n\n`;
}
