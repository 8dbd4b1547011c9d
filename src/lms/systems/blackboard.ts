import type { Item, Layout, LayoutContext } from '../download/layout.ts';
import type { GradebookFormat, Sheet } from '../gradebook/format.ts';
import type { System } from './system.ts';

const USERNAME =
  /^user ?name$|usu[aá]ri|utilisateur|benutzer|gebruiker|utente|användar|kullanıcı|用户名|使用者|ユーザ|사용자|المستخدم/i;

/** Its headers are translated, but begin with the last name, first name, username and student id. */
const gradebook: GradebookFormat = {
  recognises: (sheet) => sheet.column(sheet.column(USERNAME) >= 0 ? /\|\d+$/ : /\] *\|\d+$/) >= 0,
  isStudent: () => true,
  schoolIdColumns,
  nameColumns(sheet) {
    const named = sheet.columns(/^(?:Last|First) Name$/i);
    return named.length > 0 || !isInOrder(sheet) ? named : [0, 1];
  },
  gradeColumns: ({ header }) =>
    header.flatMap((cell, index) => {
      const [, title, points = ''] = /^(.+?) *(\[[^[]*\])? *\|\d+$/.exec(cell) ?? [];
      // Words before the number, "up to" in English, mark a column that Blackboard calculates.
      const isCalculated = /[:：]\s*\p{L}\D*\d/u.test(points);
      return title && !isCalculated ? { index, title, maximum: /\d[\d.,]*/.exec(points)?.[0] } : [];
    }),
  ungraded: /^Needs (?:Grading|Marking)$/i,
  commentColumns({ index }, { header }) {
    // They follow their grade, and so come before the next column that has an id.
    const next = header.findIndex((cell, at) => at > index && /\|\d+$/.test(cell));
    const own = (title: RegExp) =>
      header.findIndex((cell, at) => at > index && (next < 0 || at < next) && title.test(cell));
    const text = own(/^Feedback to (?:Learner|User)$/i);
    const format = own(/^Feedback Format$/i);
    return text < 0 ? undefined : { text, fixed: format < 0 ? [] : [[format, 'SMART_TEXT']] };
  },
};

export const blackboard: System = { title: 'Blackboard', ids: 'school', layout, gradebook };

/** `Title_username_attempt_timestamp_file`, and a receipt that ends `timestamp.txt`. The word `attempt` is translated. */
async function layout(items: readonly Item[], { readText }: LayoutContext): ReturnType<Layout> {
  const parts = partsOf(items);
  const heads = [...new Set(parts.flatMap((part) => part?.[1] ?? []))];
  // Titles and usernames may both hold underscores. The receipt says which is which; else all heads share the title.
  let title = heads[0]?.slice(0, heads[0].lastIndexOf('_') + 1) ?? '';
  while (!heads.every((head) => head.startsWith(title))) {
    title = title.slice(0, title.slice(0, -1).lastIndexOf('_') + 1);
  }
  const receipts = new Map<string, { id: string; name: string }>();
  for (const [index, item] of items.entries()) {
    const [, head, , file] = parts[index] ?? [];
    if (!head || file || item.isFolder) continue;
    const [, name, id] = /^[^:：\n]{1,20}[:：]\s*(.+?) ?[(（]([^()\n]+)[)）]\s*$/m.exec(await readText(item)) ?? [];
    if (name && id && head.endsWith(`_${id}`)) receipts.set(head, { id, name });
  }
  return parts.map((part) => {
    const [, head, attempt, file = null] = part ?? [];
    if (!head) return undefined;
    const id = head.slice(title ? title.length : head.lastIndexOf('_') + 1);
    const time = attempt?.replace(/-(\d\d)-(\d\d)-(\d\d)$/, 'T$1:$2:$3');
    return { students: [{ ...(receipts.get(head) ?? { id, name: id }), late: false }], attempt, time, file };
  });
}

/** Each item's title and username, timestamp and file. */
function partsOf(items: readonly Item[]): (RegExpExecArray | null)[] {
  const withWord = (word: string) => {
    const pattern = new RegExp(`^(.+?_.+?)_${word}_(\\d{4}(?:-\\d\\d){5})(?:_(.+)|\\.txt)$`, 's');
    return items.map(({ name }) => pattern.exec(name));
  };
  // Students put timestamps in names too, so another word counts only where most names have it, after one title.
  const translated = withWord('[^_\\d]+');
  const titles = translated.flatMap((part) => part?.[1]?.split('_', 1) ?? []);
  const isTranslated = 2 * titles.length > items.length && new Set(titles).size === 1;
  const english = withWord('attempt');
  return isTranslated && !english.some(Boolean) ? translated : english;
}

function schoolIdColumns(sheet: Sheet): number[] {
  const named = [...sheet.columns(USERNAME), ...sheet.columns(/^Student ID$/i)];
  const isEnglish = sheet.column(/^Username$/i) >= 0;
  const columns = isInOrder(sheet) && !isEnglish ? [2, 3] : named;
  return columns.filter((index) => !/\|\d+$/.test(sheet.header[index] ?? ''));
}

/** As Blackboard wrote it, as far as can be told. */
function isInOrder(sheet: Sheet): boolean {
  const username = sheet.column(USERNAME);
  return (username === 2 || username < 0) && sheet.column(/\|\d+$/) > 2;
}
