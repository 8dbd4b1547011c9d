import type { Change, Updates } from '../../author/update/update.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { firstFew, plural } from '../../base/text/words.ts';
import { stepInWords } from '../../report/facts.ts';
import type { Paint } from '../../report/terminal/style.ts';

const MAX_LINES_SHOWN = 20;
const CONTEXT_LINES = 3;
const COLOURS = { '+': 'green', '-': 'red', ' ': 'dim' } as const;

/** What an update did to one spec. `wasAsked`: the changes have been seen already. */
export function updateReport(
  label: string,
  { written, refused, declined }: Updates,
  paint: Paint,
  wasAsked: boolean,
): string {
  const lines = written.flatMap(({ name, place, step, lines: all, isNew }, index) => {
    const previous = written[index - 1];
    const isSameCase = previous?.name === name && previous.place === place;
    const heading = paint('bold', visible(`${isNew ? 'Recorded' : 'Updated'} "${name}" in ${place}`));
    if (wasAsked) return isSameCase ? [] : heading;
    const painted = all
      .filter(({ sign }) => sign !== ' ')
      .map(({ sign, text }) => paint(COLOURS[sign], visible(shorten(`${sign} ${text}`, 160))));
    const shown = firstFew(painted, MAX_LINES_SHOWN, (count) => `and ${count} more lines`);
    const divider = step?.line ? stepInWords(step) : isSameCase && '┊';
    const body = [...(divider ? [paint('dim', divider)] : []), ...shown].map((line) => `  ${line}`);
    return isSameCase ? body : [heading, ...body];
  });
  const refusals = refused.map(({ name, reason }) => paint('yellow', visible(`Not updated: "${name}". ${reason}`)));
  const left = declined > 0 ? [`Not accepted: ${plural(declined, 'change')} in ${visible(label)}.`] : [];
  const all = [...lines, ...refusals, ...left];
  return `${(all.length > 0 ? all : [`Nothing to update in ${visible(label)}.`]).join('\n')}\n\n`;
}

/** Every line that would change for one case or step, in full, among a few that would not. */
export function proposal(changes: readonly Change[], paint: Paint): string {
  const { name = '', step } = changes[0] ?? {};
  const lines = changes.flatMap(({ place, line, lines: all, log = '' }) => [
    paint('cyan', `${visible(place)}:${line}`),
    ...inContext(all, paint),
    ...linesOf(changes.length === 1 ? log : '').map((text) => `  ${paint('dim', '│')} ${visible(text)}`),
  ]);
  const which = step ? [stepInWords(step)] : [];
  return `${[paint('bold', `── ${visible(name)} ──`), ...which, ...lines].join('\n')}\n`;
}

function inContext(lines: Change['lines'], paint: Paint): string[] {
  const isNear = (index: number) =>
    lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(({ sign }) => sign !== ' ');
  return lines.flatMap(({ sign, text }, index) => {
    if (!isNear(index)) return index === 0 || isNear(index - 1) ? paint('dim', '  ┊') : [];
    const end = sign !== ' ' && text.endsWith(' ') ? '⏎' : '';
    return paint(COLOURS[sign], `${sign} ${visible(text)}${end}`);
  });
}
