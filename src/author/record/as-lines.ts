// Tells whether a session on an emulated terminal was a dialogue of whole lines after all, and gives its transcript.
import { withoutStyles } from '../../base/terminal/styles.ts';
import type { Dialogue, Typed } from '../../base/text/transcript.ts';
import { Screen } from '../../run/terminal/screen.ts';
import { movesOverScreen } from '../full-screen.ts';
import { characterOf, type Moment } from './script.ts';

const HIDES_CURSOR = '\x1b[?25l';

/** `output` is all that the program has printed. What a line editor draws while a line is typed is left out. */
export function asLines(moments: readonly Moment[], output: string): Dialogue | undefined {
  const plain = new Screen();
  const typed: Typed[] = [];
  let editing: { from: Moment; characters: string[] } | undefined;
  let drawn = 0;
  for (const moment of moments) {
    const printed = editing ? '' : moment.output.slice(drawn);
    if (movesOverScreen(printed)) return undefined;
    plain.write(printed);
    drawn = moment.output.length;
    const { sent } = moment;
    if (typeof sent === 'string') {
      typed.push({ ...plain.place, text: sent });
      continue;
    }
    editing ??= { from: moment, characters: [] };
    const character = characterOf(sent.key);
    if (character !== undefined) {
      editing.characters.push(character);
    } else if (sent.key === 'Backspace') {
      editing.characters.pop();
    } else {
      const text = editing.characters.join('');
      if (sent.key !== 'Enter' || !isEchoed(editing.from, text, moment)) return undefined;
      typed.push({ ...plain.place, text });
      plain.write(text);
      editing = undefined;
    }
  }
  const rest = output.slice(drawn);
  const isMenu = output.lastIndexOf(HIDES_CURSOR) > output.lastIndexOf('\x1b[?25h');
  if (editing || movesOverScreen(rest) || isMenu) return undefined;
  plain.write(rest);
  return { transcript: plain.text, typed };
}

/** Typing added just this text to what the terminal showed. */
function isEchoed(before: Moment, text: string, after: Moment): boolean {
  const bare = (shown: string) => shown.replace(/\s/g, '');
  return bare(withoutStyles(before.text) + text) === bare(withoutStyles(after.text));
}
