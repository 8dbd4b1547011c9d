// How each LMS names what it puts in a download. docs/lms.md has an example of each.
import { posix } from 'node:path';
import { parse } from 'yaml';
import type { Claim, Item, Layout } from '../download/layout.ts';

export const LAYOUTS = { canvas, moodle, blackboard, d2l, gradescope, plain } satisfies Record<string, Layout>;
export type LayoutName = keyof typeof LAYOUTS;

const OWN_FILE: Claim = { students: [], file: null };

/** `name[_LATE]_userId_attachmentId_file` */
async function canvas(items: readonly Item[]): ReturnType<Layout> {
  // A name may end in digits and a file's may begin with them, so one item can be read in several ways.
  const readings = items.map(({ name }) =>
    [...name.matchAll(/_(?=(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)/gs)]
      .map(({ index, 1: id = '', 2: attachment = '', 3: file, 4: page }) => ({
        head: name.slice(0, index),
        id,
        attachment,
        file: file ?? page,
      }))
      .filter(({ head }) => /^[\p{L}\p{M}\p{N}_-]*$/u.test(head)),
  );
  const median = (lengths: number[]) => lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
  const clear = readings.filter((each) => each.length === 1).flat();
  const idLength = median(clear.map(({ id }) => id.length));
  const attachmentLength = median(clear.map(({ attachment }) => attachment.length));
  const oddness = ({ id, attachment }: { id: string; attachment: string }) =>
    clear.length === 0 ? 0 : Math.abs(id.length - idLength) + Math.abs(attachment.length - attachmentLength);

  return items.map((item, index) => {
    const [, lateAnonymous, anonymous, anonymousFile] =
      /^(LATE_)?anon_([a-z\d]+)_(?:\d+_)?(.+)$/is.exec(item.name) ?? [];
    if (anonymous) {
      return { students: [{ id: anonymous, name: `anon_${anonymous}`, late: !!lateAnonymous }], file: anonymousFile };
    }
    const reading = readings[index]?.toSorted((a, b) => oddness(a) - oddness(b))[0];
    if (!reading) return undefined;
    const name = reading.head.replace(/_(?:LATE|late)$/, '');
    return {
      students: [{ id: reading.id, name: name || reading.id, late: name !== reading.head }],
      file: reading.file,
    };
  });
}

/** `Name_participantId_assignsubmission_file`, as a folder or followed by `_file` */
async function moodle(items: readonly Item[]): ReturnType<Layout> {
  return items.map((item) => {
    const [, name, id, file] = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$/s.exec(item.name) ?? [];
    return name ? { students: [{ id: id ?? name, name, late: false }], file: file || undefined } : undefined;
  });
}

/** `Title_username_attempt_timestamp_file`, and a receipt that ends `timestamp.txt` */
async function blackboard(...[items, { readText }]: Parameters<Layout>): ReturnType<Layout> {
  const parts = items.map(({ name }) => /^(.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/s.exec(name));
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
    const [, name, id] = /^[^:\n]{1,20}: *(.+) \(([^()\n]+)\)\s*$/m.exec(await readText(item)) ?? [];
    if (name && id && head.endsWith(`_${id}`)) receipts.set(head, { id, name });
  }
  return parts.map((part) => {
    const [, head, attempt, file = null] = part ?? [];
    if (!head) return undefined;
    const id = head.slice(title ? title.length : head.lastIndexOf('_') + 1);
    return { students: [{ ...(receipts.get(head) ?? { id, name: id }), late: false }], attempt, file };
  });
}

/** `userId-assignmentId - Name - Mar 9, 2026 904 PM`, as a folder or followed by ` - file` */
async function d2l(items: readonly Item[]): ReturnType<Layout> {
  const pattern =
    /^(\d+)-\d+ - (.+?) - ([a-z]{3})[a-z]*\.? (\d\d?), (\d{4}) (\d\d?)[:_]?(\d\d)\s?([AP])M(?: - (.+))?$/is;
  return items.map((item) => {
    if (item.name === 'index.html') return OWN_FILE;
    const [, id, name, month = '', day, year, hour, minute, half = '', file] = pattern.exec(item.name) ?? [];
    const monthIndex = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ').indexOf(month.toLowerCase());
    if (!id || !name || monthIndex < 0) return undefined;
    const time = Date.UTC(
      Number(year),
      monthIndex,
      Number(day),
      (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0),
      Number(minute),
    );
    return {
      students: [{ id, name, late: false }],
      attempt: new Date(time).toISOString().slice(0, 16).replace(/[T:]/g, '-'),
      file,
    };
  });
}

/** `submission_id/`, with the students in `submission_metadata.yml` */
async function gradescope(...[items, { readText }]: Parameters<Layout>): ReturnType<Layout> {
  const metadata = items.find((item) => item.name === 'submission_metadata.yml');
  if (!metadata) return [];
  // Only the submitters are parsed: the rest is large, and has stray lines that YAML readers refuse.
  const blocks = new Map(
    (await readText(metadata))
      .split(/^(?=submission_\d+:)/m)
      .map((block) => [block.slice(0, block.indexOf(':')), block]),
  );
  return items.map((item) => {
    if (item === metadata) return OWN_FILE;
    const [, number] = /^submission_(\d+)$/.exec(item.name) ?? [];
    if (!number) return undefined;
    const block = blocks.get(item.name) ?? '';
    const students = submittersIn(block).map(({ ':name': name, ':sid': sid, ':email': email }) => ({
      id: sid || email || number,
      name: name || email || item.name,
      late: false,
      ...(email && { aliases: [email] }),
    }));
    return {
      students: students.length > 0 ? students : [{ id: number, name: item.name, late: false }],
      attempt: number.padStart(12, '0'),
    };
  });
}

function submittersIn(block: string): Record<string, string | undefined>[] {
  try {
    const list = /^( +):submitters:\n((?:\1[- ] .*\n?)+)/m.exec(block)?.[2] ?? '';
    const submitters: unknown = parse(list, { schema: 'failsafe', logLevel: 'error' });
    const texts = (each: unknown) =>
      Object.entries(Object(each)).filter((pair): pair is [string, string] => typeof pair[1] === 'string');
    return Array.isArray(submitters) ? submitters.map((each) => Object.fromEntries(texts(each))) : [];
  } catch {
    return [];
  }
}

/** A folder, a zip or a single file for each student, named after them. */
async function plain(...[items, { required }]: Parameters<Layout>): ReturnType<Layout> {
  const isBundle = (item: Item) => item.isFolder || /\.(?:zip|rar|7z|tar|tgz|tar\.\w+)$/i.test(item.name);
  const extensions = required.map((name) => posix.extname(name).toLowerCase());
  const couldBeWork = ({ name }: Item) =>
    required.length === 0
      ? !/\.(?:txt|md|csv|pdf|ya?ml|json|html)$/i.test(name)
      : extensions.includes(posix.extname(name.replace(/(\.\w+)\.txt$/i, '$1')).toLowerCase());
  // Among folders, a loose file is more likely the teacher's than a student's.
  const filesCount =
    items.filter((item) => !isBundle(item) && couldBeWork(item)).length >= items.filter((item) => item.isFolder).length;
  return items.map((item) => {
    if (item.name.startsWith('.') || !(isBundle(item) || (filesCount && couldBeWork(item)))) return undefined;
    const id = item.isFolder ? item.name : item.name.replace(/(?:\.tar)?\.[^.]+$/i, '');
    return { students: [{ id, name: id, late: false }] };
  });
}
