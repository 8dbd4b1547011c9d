// Looks for the student's own name and id. A folder may be called "correct" and an id may be 2018, so a match costs
// points only where it can hardly be anything else. The rest is flagged for review.
import { rotations } from '../base/text/words.ts';
import type { Identity, RuleFinding, SourceFile } from './check.ts';

const LABEL =
  /\b(?:authors?|(?:written|created|made|coded|submitted) by|student|p?id|net ?id)\b|\bname *[:=]|^\W*by\b/i;
const SIGNATURE = /^\W*(?:authors?|name|student(?: (?:name|id|number))?|p?id)_* *[:=] *["']?[\p{Lu}\d]/iu;
const EMAIL = /[\w.+-]@[\w-]+\.[a-z]{2,}/i;

export function personalInformation({ lines }: SourceFile, student: Identity | undefined): RuleFinding[] {
  const forms = student ? [...new Set([student.name, student.id, ...(student.aliases ?? [])])] : [];
  const known = forms
    .map((text) => ({ text, parts: wordsOf(text).map(fold) }))
    .filter(({ parts }) => parts.join('').length >= 3);
  return lines.flatMap((whole, index): RuleFinding[] => {
    const text = whole.slice(0, 1000);
    const line = index + 1;
    const folded = fold(text);
    // Whatever the order of a name's parts, its first or last letters must be there.
    const suspects = known.filter(
      ({ parts }) => folded.includes(parts.join('').slice(0, 2)) || folded.includes(parts.join('').slice(-2)),
    );
    const sightings = suspects.map((form) => sighting(text, form.text, form.parts));
    if (sightings.includes('certain')) {
      return [{ line, message: 'This line gives your name or id. Work is graded without them: remove it.' }];
    }
    const isRemark = !/^\s*\w+ *=/.test(text) || text.includes('__author__');
    if (sightings.includes('possible') || EMAIL.test(text) || (isRemark && SIGNATURE.test(text))) {
      return [{ line, message: 'This line may hold personal information.', review: true }];
    }
    return [];
  });
}

function sighting(line: string, form: string, parts: string[]): 'certain' | 'possible' | undefined {
  const whole = parts.join('');
  const words = wordsOf(line);
  const found = findRun(words, parts);
  if (!found) return undefined;
  const labelled = LABEL.test(line);
  if (/^\d+$/.test(whole)) {
    if (labelled || (whole.length >= 6 && !whole.endsWith('000'))) return 'certain';
    return whole.length >= 4 ? 'possible' : undefined;
  }
  const capitalised = found.every((word) => !/^\p{Ll}/u.test(word));
  if (/[ @]/.test(form) || (found.length > 1 && (capitalised || labelled))) return 'certain';
  if (SIGNATURE.test(line) || (labelled && (capitalised || /\d/.test(whole)))) return 'certain';
  return capitalised || /\d/.test(whole) ? 'possible' : undefined;
}

/** Neighbouring words that spell the name from any of its parts on, as "Ada Byron" does Canvas's "byronada". */
function findRun(words: string[], parts: string[]): string[] | undefined {
  const whole = parts.join('');
  const firstAndLast = parts.length > 2 ? [`${parts[0]}${parts.at(-1)}`] : [];
  const folded = words.map(fold);
  for (let start = 0; start < words.length; start++) {
    if (!whole.includes(folded[start] ?? '')) continue;
    for (let end = start + 1; end <= Math.min(words.length, start + Math.max(4, parts.length)); end++) {
      const spellings = rotations(folded.slice(start, end));
      if (spellings.some((spelling) => spelling === whole || firstAndLast.includes(spelling))) {
        return words.slice(start, end);
      }
    }
  }
  return undefined;
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function fold(text: string): string {
  return /^[\0-\x7f]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .toLowerCase();
}
