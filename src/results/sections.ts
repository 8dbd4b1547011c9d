// A gradebook gives someone in several sections one text, such as "Lab A and Lab B" or "A, B". A section's own name
// may have "and" or a comma in it too.

const JOIN = /(,? and |[,;] ?)/i;
const MAX_PIECES = 99;

export function isInSection(sections: string | undefined, name: string): boolean {
  return cutsOf(sections ?? '').some(([, run = '']) => folded(run) === folded(name));
}

/** The sections that these texts name. A text is taken apart where a piece of it is somebody's whole text. */
export function sectionsIn(texts: readonly (string | undefined)[]): string[] {
  const whole = new Set(texts.flatMap((text) => text?.trim() || []));
  const apart = (text: string): string[] =>
    cutsOf(text)
      .find(([, run = '']) => run !== text && whole.has(run))
      ?.flatMap(apart) ?? [text];
  const names = new Set([...whole].flatMap(apart));
  return [...names].filter(Boolean).sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** Each run of neighbouring pieces, between what comes before and after it. */
function cutsOf(text: string): string[][] {
  const pieces = text.split(JOIN, MAX_PIECES);
  const starts = pieces.flatMap((_, index) => (index % 2 === 0 ? index : []));
  const cut = (from: number, to: number) =>
    [pieces.slice(0, Math.max(0, from - 1)), pieces.slice(from, to + 1), pieces.slice(to + 2)].map((some) =>
      some.join(''),
    );
  return starts.flatMap((from) => starts.filter((to) => to >= from).map((to) => cut(from, to)));
}

function folded(text: string): string {
  return text.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}
