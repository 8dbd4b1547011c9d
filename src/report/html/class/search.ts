// Letters that Unicode does not take apart into a plain one and a mark, as they are typed on an English keyboard.
const PLAIN: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ŧ: 't',
  ŋ: 'n',
  ə: 'e',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ς: 'σ',
};

/** Whether each word of the query is in the text, whatever the accents, apostrophes, punctuation and order. */
export function searchFor(query: string): (text: string) => boolean {
  const words = searchable(query).split(' ');
  return (text) => {
    const together = searchable(text).replaceAll(' ', '');
    return words.every((word) => together.includes(word));
  };
}

/** How well a student fits, from 0 for the best: a whole word of their `names`, its start, any part, or words of the `notes`. */
export function rankFor(query: string): (names: string, notes: string) => number | undefined {
  const words = searchable(query).split(' ').filter(Boolean);
  const isIn = searchFor(query);
  return (names, notes) => {
    const [own = [], noted = []] = [names, notes].map((text) => searchable(text).split(/\s/));
    const starts = (all: string[], word: string) => all.some((each) => each.startsWith(word));
    const fits = [
      words.every((word) => own.includes(word)),
      words.every((word) => starts(own, word)),
      isIn(names),
      words.every((word) => starts(noted, word) || searchFor(word)(names)),
    ];
    return fits.includes(true) ? fits.indexOf(true) : undefined;
  };
}

function searchable(text: string): string {
  return text
    .replace(/['’‘`´ʼʻʿʾ]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\n]+/gu, ' ');
}
