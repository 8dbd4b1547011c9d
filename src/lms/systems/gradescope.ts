import { parse } from 'yaml';
import { attempt } from '../../base/attempt.ts';
import { parseTime } from '../../base/time.ts';
import { type Item, type Layout, type LayoutContext, OWN_FILE } from '../download/layout.ts';
import type { System } from './system.ts';

export const gradescope: System = { title: 'Gradescope', ids: 'school', layout };

/** `submission_id/`, with the students in `submission_metadata.yml` */
async function layout(items: readonly Item[], { readText }: LayoutContext): ReturnType<Layout> {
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
      time: timeIn(block),
    };
  });
}

/** Ruby writes it as `2026-03-09 21:04:55.861687000 Z`. Earlier attempts have theirs too, further in. */
function timeIn(block: string): string | undefined {
  const [, indent] = /^( +):/m.exec(block) ?? [];
  const pattern = new RegExp(
    `^${indent}:created_at: (?:&\\w+ )?['"]?([\\d-]+)[ T]([\\d:]+)(?:\\.\\d+)? ?([^\\s'"]*)`,
    'm',
  );
  const [, date, clock, zone] = pattern.exec(block) ?? [];
  const time = `${date}T${clock}${zone}`;
  return parseTime(time) && time;
}

function submittersIn(block: string): Record<string, string | undefined>[] {
  const list = /^( +):submitters:\n((?:\1[- ] .*\n?)+)/m.exec(block)?.[2] ?? '';
  const submitters: unknown = attempt(() => parse(list, { schema: 'failsafe', logLevel: 'error' }));
  const texts = (each: unknown) =>
    Object.entries(Object(each)).filter((pair): pair is [string, string] => typeof pair[1] === 'string');
  return Array.isArray(submitters) ? submitters.map((each) => Object.fromEntries(texts(each))) : [];
}
