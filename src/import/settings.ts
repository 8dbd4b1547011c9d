// Another tool's file of settings, in YAML or JSON.

import { parse } from 'yaml';
import * as z from 'zod';
import { readText } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { MAX_SPEC_BYTES } from '../spec/load.ts';

/** Text, which a careless file may give as a number or leave empty. */
export const scalar = z
  .union([z.string(), z.number(), z.boolean()], 'Write text here')
  .nullish()
  .transform((value) => String(value ?? ''));

export function readSettings<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const text = readText(file, MAX_SPEC_BYTES);
  const refusal = (cause: string) =>
    new UserError(`Cannot import ${displayPath(file)}: ${cause.replace(/[.:]$/, '')}. Fix that, and import it again.`);
  let data: unknown;
  try {
    data = file.endsWith('.json') ? JSON.parse(text) : parse(text, { uniqueKeys: false, logLevel: 'error' });
  } catch (error) {
    throw refusal(causeOf(error).split('\n')[0] ?? '');
  }
  const parsed = schema.safeParse(data ?? {});
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw refusal(`at ${z.core.toDotPath(issue?.path ?? []) || 'the top'}: ${issue?.message}`);
}
