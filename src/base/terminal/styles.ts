// How `styles: exact` writes colour and emphasis into the text of a screen. No tag spans rows, and none nests.
//
//   <bold red on-blue>text</>   a colour is a name, bright-NAME, colour-0 to colour-255, or #rrggbb
//   <lt>                        a `<` of the program's own that would otherwise begin a tag

export const EMPHASES = ['bold', 'dim', 'italic', 'underline', 'blink', 'inverse', 'hidden', 'strike'] as const;
const COLOURS = ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'];

const WORD = `(?:${EMPHASES.join('|')}|(?:on-)?(?:(?:bright-)?(?:${COLOURS.join('|')})|colour-\\d{1,3}|#[0-9a-f]{6}))`;
const TAG = new RegExp(`<(?:/|lt|${WORD}(?: ${WORD}){0,10})>`, 'g');

/** `style` is the words of a tag, or empty. */
export function styled(text: string, style: string): string {
  const escaped = text.replace(TAG, (tag) => `<lt>${tag.slice(1)}`);
  return style === '' ? escaped : `<${style}>${escaped}</>`;
}

export function withoutStyles(text: string): string {
  return text.replace(TAG, (tag) => (tag === '<lt>' ? '<' : ''));
}

export function paletteName(index: number): string {
  if (index >= 2 * COLOURS.length) return `colour-${index}`;
  return (index >= COLOURS.length ? 'bright-' : '') + COLOURS[index % COLOURS.length];
}
