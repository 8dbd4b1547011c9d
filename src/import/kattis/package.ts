// What a Kattis package says of itself: its settings, and its tree of groups and cases.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isFolder } from '../../base/disk/files.ts';
import { quote } from '../../base/text/visible.ts';
import { sizeInWords } from '../../base/text/words.ts';
import { MAX_TEXT_BYTES } from '../../spec/case-files.ts';
import type { Context } from '../conversion.ts';
import { readSettings, scalar } from '../settings.ts';

const words = z
  .union([z.array(scalar), scalar.transform((text) => text.split(/\s+/).filter(Boolean))], 'Write words, or a list')
  .optional();
const positive = z.coerce.number().positive().optional();

export const problemSchema = z.object({
  problem_format_version: scalar,
  name: z.union([z.record(z.string(), scalar), scalar]),
  type: words,
  validation: z
    .union([z.record(z.string(), z.unknown()).transform((map) => Object.keys(map).filter((key) => map[key])), words])
    .optional(),
  validator_flags: words,
  languages: words,
  limits: z.object({ time_limit: positive, memory: positive, output: positive, code: positive }).nullish(),
  grading: z.object({ objective: scalar }).nullish(),
  constants: z.record(z.string(), z.unknown()).nullish(),
});

/** Of a group, or of one case. */
const settingsSchema = z.object({
  args: words,
  output_validator_args: words,
  output_validator_flags: z.union([words, z.object({ flags: words }).transform(({ flags }) => flags)]).optional(),
  full_feedback: z.boolean().optional(),
  hint: z.string().optional(),
  on_reject: z.string().optional(),
  grading: z.string().optional(),
  grader_flags: words,
  accept_score: z.coerce.number().optional(),
  reject_score: z.coerce.number().optional(),
  max_score: z.unknown().optional(),
  score_aggregation: z.string().optional(),
  require_pass: words,
  // The draft of 2023 had those three under one key.
  scoring: z
    .object({ score: z.unknown().optional(), aggregation: z.string().optional(), require_pass: words })
    .optional(),
});

export type Problem = z.output<typeof problemSchema>;
type Settings = z.output<typeof settingsSchema>;

/** A group, or with no `children` a case. Its name is its path in data/. */
export interface Node {
  name: string;
  own: Settings | undefined;
  /** With those that it inherits. */
  settings: Settings;
  children?: Node[];
}

export function isLegacy({ problem_format_version: version }: Problem): boolean {
  return version === '' || version.startsWith('legacy');
}

export function entries(folder: string): string[] {
  return isFolder(folder)
    ? readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];
}

export function readGroup(folder: string, name: string, inherited: Settings, context: Context): Node {
  const read = (...files: string[]) => {
    const file = files.map((each) => join(folder, each)).find(existsSync);
    return file === undefined ? undefined : readSettings(file, settingsSchema);
  };
  const own = read('test_group.yaml', 'testdata.yaml');
  const settings = { ...inherited, ...own };
  const children = entries(folder).flatMap((entry): Node[] => {
    const path = join(folder, entry);
    const stem = entry.replace(/\.in$/, '');
    const below = name === '' ? stem : `${name}/${stem}`;
    if (name === '' ? /^(?:sample|secret)$/.test(entry) : entries(path).length > 0 && !entry.endsWith('.files')) {
      return [readGroup(path, below, settings, context)];
    }
    if (name === '' || stem === entry) return [];
    const sizes = [path, join(folder, `${stem}.ans`)].map((each) => statSync(each, { throwIfNoEntry: false })?.size);
    if (sizes.every((size) => size !== undefined && size <= MAX_TEXT_BYTES)) {
      return [{ name: below, own: undefined, settings: { ...settings, ...read(`${stem}.yaml`) } }];
    }
    const cause = sizes.includes(undefined)
      ? 'lacks its .in or .ans file'
      : `has a file of more than ${sizeInWords(MAX_TEXT_BYTES)}`;
    context.leaveOut(`${quote(below)} ${cause}.`);
    return [];
  });
  return { name, own, settings, children: children.filter((each) => casesIn(each).length > 0) };
}

export function casesIn(node: Node): Node[] {
  return node.children?.flatMap(casesIn) ?? [node];
}

export function namesIn(node: Node): string[] {
  return casesIn(node).map(({ name }) => name);
}
