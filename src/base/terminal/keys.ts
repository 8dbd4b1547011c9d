// The names of keys, and the bytes that xterm sends for them (https://invisible-island.net/xterm/ctlseqs/ctlseqs.html).
//
//   key       = modifier* (name | character)      with no modifier, any other text is typed as it stands
//   modifier  = "Ctrl-" | "Alt-" | "Shift-"
import { once } from '../once.ts';

/** A line with its Enter, or a key. */
export type Sent = string | { key: string };

export const INTERRUPT = 'Ctrl-C';
export const END_OF_INPUT = 'Ctrl-D';

const ESC = '\x1b';
const CONTROLS: Record<string, string> = { Enter: '\r', Tab: '\t', Esc: ESC, Space: ' ', Backspace: '\x7f' };
const CURSOR: Record<string, string> = { Up: 'A', Down: 'B', Right: 'C', Left: 'D', Home: 'H', End: 'F' };
const LETTERED: Record<string, string> = { ...CURSOR, F1: 'P', F2: 'Q', F3: 'R', F4: 'S' };
const NUMBERED: Record<string, number> = {
  Delete: 3,
  PageUp: 5,
  PageDown: 6,
  ...Object.fromEntries([15, 17, 18, 19, 20, 21, 23, 24].map((code, index) => [`F${index + 5}`, code])),
};
const MODIFIERS = /^(?:(?:Ctrl|Alt|Shift)-)+/;
const WITH_CTRL: Record<string, string> = { ' ': '\0', '/': '\x1f', '?': '\x7f', '\x7f': '\b' };
const KEY_SPELLINGS = new Map(
  Object.entries({ return: 'Enter', escape: 'Esc', del: 'Delete', pgup: 'PageUp', pgdn: 'PageDown' }),
);
const MODIFIER_SPELLINGS = new Map(
  Object.entries({ ctrl: 'Ctrl', control: 'Ctrl', c: 'Ctrl', alt: 'Alt', meta: 'Alt', shift: 'Shift' }),
);

export const KEY_NAMES = [CONTROLS, LETTERED, NUMBERED].flatMap(Object.keys);

/** Undefined for a line. */
export function keyOf(sent: Sent | undefined): string | undefined {
  return typeof sent === 'object' ? sent.key : undefined;
}

/** Whether this is meant as one key, and not as text to type. */
export function isKeyName(key: string): boolean {
  return KEY_NAMES.includes(key) || MODIFIERS.test(key);
}

/** The key that a text was probably meant as, if it is how other tools spell one: `ArrowDown`, `ctrl+c`, `<Esc>`. */
export function keyMeantBy(text: string): string | undefined {
  if (isKeyName(text)) return undefined;
  const words = text
    .toLowerCase()
    .replace(/^<(.+)>$/, '$1')
    .replace(/^\^(?=[a-z]$)/, 'ctrl-')
    .split(/[-+](?=.)/);
  const last = (words.pop() ?? '').replace(/^arrow|arrow$/, '');
  const modifiers = words.map((word) => MODIFIER_SPELLINGS.get(word));
  const character = words.length > 0 && last.length === 1 ? last : undefined;
  const name = KEY_NAMES.find((each) => each.toLowerCase() === last) ?? KEY_SPELLINGS.get(last) ?? character;
  if (name === undefined || modifiers.includes(undefined)) return undefined;
  return [...modifiers, character && modifiers.includes('Ctrl') ? name.toUpperCase() : name].join('-');
}

export function splitModifiers(key: string): { modifiers: string; name: string } {
  const [modifiers = ''] = MODIFIERS.exec(key) ?? [];
  return { modifiers, name: key.slice(modifiers.length) };
}

/** The presses of keys that an item of `keys` stands for. A person types text a character at a time. */
export function pressesOf(key: string): string[] {
  return isKeyName(key) ? [key] : [...key];
}

/** Undefined if a terminal has no such key. In application mode, as curses sets it, the cursor keys send other codes. */
export function bytesOf(press: string, isApplicationMode = false): string | undefined {
  const { modifiers, name } = splitModifiers(press);
  const [shift, alt, ctrl] = ['Shift', 'Alt', 'Ctrl'].map((each) => modifiers.includes(each));
  const code = 1 + Number(shift) + 2 * Number(alt) + 4 * Number(ctrl);
  if (Object.hasOwn(NUMBERED, name)) return `${ESC}[${NUMBERED[name]}${code > 1 ? `;${code}` : ''}~`;
  if (Object.hasOwn(LETTERED, name)) {
    if (code > 1) return `${ESC}[1;${code}${LETTERED[name]}`;
    return `${ESC}${name in CURSOR && !isApplicationMode ? '[' : 'O'}${LETTERED[name]}`;
  }
  const plain = Object.hasOwn(CONTROLS, name) ? CONTROLS[name] : name;
  if (plain === undefined || [...plain].length !== 1) return undefined;
  const shifted = shift ? withShift(plain) : plain;
  const controlled = ctrl ? withCtrl(shifted) : shifted;
  return controlled !== undefined && alt ? ESC + controlled : controlled;
}

/** The presses that a person's terminal reported. What has no name here, such as a click of the mouse, is dropped. */
export function pressesIn(bytes: string): string[] {
  const pieces = bytes.match(/\x1b\[M[\s\S]{3}|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|\x1b[^\x1b]|[\s\S]/gu) ?? [];
  return pieces.flatMap((piece) => namesByBytes().get(piece) ?? (/\p{Cc}/u.test(piece) ? [] : piece));
}

function withShift(character: string): string {
  return character === '\t' ? `${ESC}[Z` : character.toUpperCase();
}

function withCtrl(character: string): string | undefined {
  if (/^[@-_a-z]$/.test(character)) return String.fromCharCode(character.charCodeAt(0) & 0x1f);
  // Enter, Tab and Esc are control characters as they are.
  return WITH_CTRL[character] ?? (character < ' ' ? character : undefined);
}

const namesByBytes = once((): Map<string, string> => {
  const printable = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
  const modifiers = ['', 'Shift-', 'Alt-', 'Ctrl-', 'Ctrl-Shift-', 'Alt-Shift-', 'Ctrl-Alt-'];
  const plainestFirst = [
    ...modifiers.flatMap((each) => KEY_NAMES.map((name) => each + name)),
    ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ\\]^_'].map((character) => `Ctrl-${character}`),
    ...printable.map((character) => `Alt-${character}`),
  ];
  const sent = plainestFirst.flatMap((name) => [false, true].map((mode) => [bytesOf(name, mode) ?? '', name] as const));
  // The last two are what tmux and the Linux console send.
  return new Map([...sent.reverse(), ['\b', 'Ctrl-H'], [`${ESC}[1~`, 'Home'], [`${ESC}[4~`, 'End']]);
});
