// What a person pressed → the `input` of a case that reads well: words whole, and a screen only where they decided.
import { isKeyName, keyOf, type Sent } from '../../base/terminal/keys.ts';
import { withoutStyles } from '../../base/terminal/styles.ts';
import { trimEnd } from '../../compare/options.ts';
import type { NewInput } from '../../spec/edit/save.ts';

/** Something was sent, while the terminal looked like this. */
export interface Moment {
  sent: Sent;
  screen: string;
  /** With the scrollback. Only for a key. */
  text: string;
  /** All that the program had printed. */
  output: string;
}

const MAX_SCREENS = 5;
const DECIDES = /^(?:Enter|Esc|F\d+|Ctrl-.)$/;

export function scriptOf(moments: readonly Moment[], asExpected: (screen: string) => string): NewInput[] {
  const joined = withWordsJoined(moments);
  const shown = chosenScreens(joined, Math.min(MAX_SCREENS, Math.max(1, moments.length >> 1)));
  const script: NewInput[] = [];
  for (const moment of joined) {
    if (shown.includes(moment)) script.push({ screen: asExpected(moment.screen) });
    const { sent } = moment;
    const last = script.at(-1);
    if (typeof sent === 'string') script.push(sent);
    else if (typeof last === 'object' && 'keys' in last) last.keys.push(sent.key);
    else script.push({ keys: [sent.key] });
  }
  return script;
}

/** A key changed nothing but colours, as moving a curses selection does. */
export function needsStyles(moments: readonly Moment[]): boolean {
  return moments.some(({ screen }, index) => {
    const before = moments[index - 1]?.screen ?? screen;
    return before !== screen && unstyled(before) === unstyled(screen);
  });
}

/** A screen as it is without `styles: exact`, where a coloured blank at the end of a row is no longer kept. */
export function unstyled(screen: string): string {
  return withoutStyles(screen).split('\n').map(trimEnd).join('\n');
}

export function characterOf(key: string): string | undefined {
  if (key === 'Space') return ' ';
  return isKeyName(key) ? undefined : key;
}

/** Characters in a row become text, and with their Enter a line, if the screen came to show them. */
function withWordsJoined(moments: readonly Moment[]): Moment[] {
  const joined: Moment[] = [];
  let word: Moment[] = [];
  for (const moment of [...moments, undefined]) {
    const key = keyOf(moment?.sent);
    if (moment && key !== undefined && characterOf(key) !== undefined) {
      word.push(moment);
      continue;
    }
    const [first] = word;
    const text = word.map(({ sent }) => characterOf(keyOf(sent) ?? '')).join('');
    const isText = first && text.trim() !== '' && !isKeyName(text);
    const isLine = isText && key === 'Enter' && countIn(moment, text) > countIn(first, text);
    if (isText) joined.push({ ...first, sent: isLine ? text : { key: text } });
    else joined.push(...word);
    if (moment && !isLine) joined.push(moment);
    word = [];
  }
  return joined;
}

function countIn(moment: Moment | undefined, text: string): number {
  return withoutStyles(moment?.screen ?? '').split(text.trim()).length;
}

/** The first, the last and those before a key that decides, thinned out evenly from the end. */
function chosenScreens(moments: readonly Moment[], most: number): Moment[] {
  const candidates = moments
    .filter(({ sent }, index) => index === 0 || index === moments.length - 1 || DECIDES.test(keyOf(sent) ?? ''))
    .filter(({ screen }, index, all) => screen !== '' && screen !== all[index - 1]?.screen);
  if (candidates.length <= most) return candidates;
  const last = candidates.length - 1;
  const kept = Array.from({ length: most }, (_, index) => last - Math.round((index * last) / Math.max(1, most - 1)));
  return candidates.filter((_, index) => kept.includes(index));
}
