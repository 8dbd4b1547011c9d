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

function searchable(text: string): string {
  return text
    .replace(/['’‘`´ʼʻʿʾ]/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\n]+/gu, ' ');
}
