// Finds students' names in text, however they are spelled: "Ada Byron", byron_ada.py, AdaByronLab, abyron@example.edu.
// A word that the class uses anyway, such as `max`, stays: to hide it would spoil the code and give Max away.

import { groupByEach } from '../../base/group-by.ts';
import { rotations } from '../../base/text/words.ts';
import { HEADER, notebookIn } from '../../languages/python/notebook/cells.ts';

export interface Person {
  /** Their name, id and aliases. */
  forms: readonly string[];
  standIn: string;
  /** All that they wrote. */
  text: string;
}

/** `whole`: in anyone's text. `turned`: the same, but only as several words. `part`: only in their own. */
type Sign = { key: string; person: Person; kind: 'whole' | 'turned' | 'part'; isCertain?: boolean };

const WORD = /\p{Lu}[\p{Lu}\p{M}]*(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const GAP = /^[ \t,._'’@-]{0,3}$/;
const EMAIL = /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/gi;
const UNSPACED = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{2,}/gu;
// The start of a line, a label, and a value that begins as a name or an id does.
const LABELLED =
  /^([ \t#/*%;"'-]{0,20})(@authors?|__author__ *=|[\w .()]{2,24}:|\w+ [Bb]y)([ \t*]{0,20}["']?)[\p{Lu}\p{Lo}\p{N}](?:[^\n"'*]|'\p{L})*/gmu;
const SIGNATURE =
  /^(?:[@_]*authors?|(?:(?:full|first|last|student|your|my) )?names?|student(?: (?:id|number|no))?|(?:net ?)?id|partners?|collaborators?|(?:written|created|made|coded|submitted) by)(?:\(s\))?\W*(?:__ *=)?$/i;
const NUMBERED = /\b(student ?(?:id|number|no\.?|#) ?:? *)([a-z]?\d{5,})/gi;

export class Names {
  private readonly signs: Map<string, Sign[]>;
  private readonly starts = new Set<string>();
  private readonly common = new Set<string>();
  private readonly given: string;

  /** `given` is the text that everyone was given. */
  constructor(people: readonly Person[], given: string) {
    this.given = given;
    this.signs = groupByEach(people.flatMap(signsOf), ({ key }) => [key]);
    for (const key of this.signs.keys()) for (let end = 1; end <= key.length; end++) this.starts.add(key.slice(0, end));
    for (const { key } of this.runsIn(given)) this.common.add(key);
    // A word in small letters is seldom a name. One with a capital may be a partner's.
    const uses = new Map<string, number>();
    for (const person of people) {
      const text = person.text.replace(EMAIL, '');
      const weights = new Map<string, number>();
      for (const { key, from } of this.runsIn(text)) {
        if (this.signs.get(key)?.some((sign) => sign.person === person)) continue;
        weights.set(key, Math.max(weights.get(key) ?? 0, /\p{Ll}/u.test(text[from] ?? '') ? 3 : 1));
      }
      for (const [key, weight] of weights) uses.set(key, (uses.get(key) ?? 0) + weight);
    }
    for (const [key, count] of uses) if (count >= Math.max(3, people.length / 10)) this.common.add(key);
  }

  /** `owner` is whose text it is. `ending` follows each stand-in. */
  hidden(text: string, owner?: Person, ending = ''): string {
    const notebook = notebookIn(text);
    if (notebook) {
      // Its first line has its name in the spelling of a URL.
      const [name = '', cells = ''] = [notebook.name, text.replace(/.*/, '')].map((each) =>
        this.hidden(each, owner, ending),
      );
      return name === notebook.name ? text.replace(/\n.*/s, () => cells) : HEADER + encodeURIComponent(name) + cells;
    }
    // Until the end, so that no stand-in is itself searched.
    const marks: string[] = [];
    const mark = (standIn: string) => `\uf8f0${String.fromCharCode(0xe000 + (marks.push(standIn) % 4096))}`;
    let marked = text.includes('@')
      ? text.replace(EMAIL, (all) => (this.given.includes(all) ? all : mark('(email)')))
      : text;
    if (owner) {
      marked = marked.replace(LABELLED, (all, start, label, gap) => {
        // In code, `name: String` is a declaration.
        const isRemark = /[#/*%]/.test(start) || /^[A-Z@_]/.test(label);
        const isSigned = isRemark && SIGNATURE.test(label) && !this.given.includes(label);
        return isSigned ? start + label + gap + mark(owner.standIn) : all;
      });
      marked = marked.replace(NUMBERED, (all, label, id) =>
        this.given.includes(id) ? all : label + mark(owner.standIn),
      );
      for (const name of owner.forms.flatMap((form) => form.replace(/\s/g, '').match(UNSPACED) ?? []))
        marked = marked.replaceAll(name, () => mark(owner.standIn));
    }
    let [result, at] = ['', 0];
    for (const { key, from, to, words } of this.runsIn(marked)) {
      const fits = (this.signs.get(key) ?? []).filter(
        ({ kind, person, isCertain }) =>
          (isCertain || !this.common.has(key)) && (kind === 'part' ? person === owner : kind === 'whole' || words > 1),
      );
      const sign = fits.find(({ person }) => person === owner) ?? fits[0];
      if (!sign || from < at) continue;
      result += marked.slice(at, from) + sign.person.standIn + ending;
      at = to;
    }
    result += marked.slice(at);
    if (marks.length === 0) return result;
    return result.replace(/\uf8f0(.)/g, (all, number) => `${marks[number.charCodeAt(0) - 0xe001] ?? all}${ending}`);
  }

  /** The runs of neighbouring words that spell a sign, the longest first at each place. */
  private runsIn(text: string): { key: string; from: number; to: number; words: number }[] {
    const words = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({ word, index }));
    return words.flatMap(({ index: from }, first) => {
      const runs = [];
      for (let [at, key, to] = [first, '', from]; at < words.length; at++) {
        const { word = '', index = 0 } = words[at] ?? {};
        key += fold(word);
        if (!this.starts.has(key) || !GAP.test(text.slice(to, index))) break;
        to = index + word.length;
        if (this.signs.has(key)) runs.unshift({ key, from, to, words: at - first + 1 });
      }
      return runs;
    });
  }
}

function signsOf(person: Person): Sign[] {
  return person.forms.flatMap((form) => {
    const parts = (form.replace(/@.*/, '').match(WORD) ?? []).map(fold);
    const whole = parts.join('');
    const signs = (kind: Sign['kind'], keys: string[], isCertain = false) =>
      keys.map((key) => ({ key, person, kind, isCertain }));
    if (/^\d*$/.test(whole)) return whole.length < 4 ? [] : signs(whole.length < 6 ? 'part' : 'whole', [whole]);
    const named = parts.filter((part) => /\D/.test(part));
    if (named.length > 1) {
      const [first = '', last = ''] = [named[0], named.at(-1)];
      const short = [first[0] + last, last + first[0], last[0] + first];
      const own = [...named.filter((part) => part.length > 1), ...short.filter((key) => key.length > 3)];
      return [...signs('whole', [...rotations(parts), first + last, last + first], true), ...signs('part', own)];
    }
    // Canvas runs the last name and the first together, and does not say where they meet.
    const [name = ''] = named;
    const cuts = name.length < 6 ? [] : Array.from({ length: name.length - 3 }, (_, index) => index + 2);
    const halves = cuts.flatMap((cut) => [name.slice(0, cut), name.slice(cut)]);
    return [
      ...signs(whole.length < 4 ? 'part' : 'whole', whole.length < 3 ? [] : [whole]),
      ...signs(
        'turned',
        cuts.map((cut) => name.slice(cut) + name.slice(0, cut)),
      ),
      ...signs(
        'part',
        [name, ...halves].filter((key) => key.length > 2),
      ),
    ];
  });
}

function fold(word: string): string {
  return (/^\w*$/.test(word) ? word : word.normalize('NFD').replace(/[\u0300-\u036f]/g, '')).toLowerCase();
}
