// A key of a spec is defined once. Validation, the JSON Schema, loading, writing a spec out again and the key of the
// cache all follow from that definition.

import * as z from 'zod';
import type { NamedFile } from '../../base/disk/files.ts';
import { pick } from '../../base/pick.ts';
import type { SpecReader } from '../reader.ts';
import type { Expected, Judge, Keys } from '../types.ts';
import { optionalKeys } from './values.ts';

export interface Key<Target, Value = unknown> {
  /** With the description that editors show. */
  schema: z.ZodType<Value>;
  /** The fields that the key sets. `base` has the defaults, and all that the keys before it set. */
  read(value: Value, base: Target, at: KeyPlace): Partial<Target>;
  /** What a spec would say here, or undefined for nothing. */
  write(target: Target, references: References): unknown;
}

export type KeyTable<Target> = Record<string, Key<Target>>;

/** Keys and their values, as validated or as about to be written. */
export type Written = Record<string, unknown>;

export interface KeyPlace {
  /** They lead from the top of the spec to the value. */
  keys: Keys;
  reader: SpecReader;
  /** The names and globs that a submission must hold. */
  required?: readonly string[] | undefined;
}

/** What to write for a text or a file: the text itself, `{ file }`, a path, or a hash. */
export interface References {
  expected(expected: Expected): unknown;
  file(file: NamedFile): unknown;
  /** Default: its command. */
  judge?(judge: Judge): unknown;
}

/** Lets the compiler tie `read` to the schema. */
export function key<Target, Value>(definition: Key<Target, Value>): Key<Target> {
  return definition;
}

/** `layoutCredit` → `layout-credit`. */
type KeyName<Field> = Field extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${KeyName<Rest>}`
  : '';

type Entries<Target> = { [Field in keyof Target as KeyName<Field>]?: z.ZodType<Target[Field]> | Key<Target> };

/** A schema alone stands for a key that sets the field of its own name. `Other` are the keys that are named for no field. */
export function keyTable<Target, Other extends string = never>(entries: Entries<Target> & Record<Other, Key<Target>>) {
  const table: KeyTable<Target> = {};
  for (const [name, entry] of Object.entries<Key<Target> | z.ZodType<never>>(entries)) {
    const fieldName = name.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()) as keyof Target;
    table[name] = entry instanceof z.ZodType ? field(fieldName, entry) : entry;
  }
  return table;
}

/** A key that sets one field to its value. */
export function field<Target, Name extends keyof Target>(
  name: Name,
  schema: z.ZodType<Target[Name]>,
  write: Key<Target>['write'] = (target) => target[name],
): Key<Target> {
  return { schema, read: (value, base) => ({ ...base, [name]: value }), write };
}

/** A key that holds other keys, which add to those that it has already. */
export function group<Target, Name extends keyof Target>(
  name: Name,
  table: KeyTable<Target[Name]>,
  description: string,
): Key<Target> {
  return key({
    schema: schemaOf(table).describe(description),
    read: (value, base, at) => ({ ...base, [name]: readKeys(table, value, base[name], at) }),
    write: (target, references) => writeKeys(table, target[name], references),
  });
}

export function schemaOf<Target>(table: KeyTable<Target>) {
  return optionalKeys(Object.fromEntries(Object.entries(table).map(([name, { schema }]) => [name, schema])));
}

export function readKeys<Target>(table: KeyTable<Target>, written: Written, base: Target, at: KeyPlace): Target {
  let target = base;
  for (const [name, { read }] of Object.entries(table)) {
    if (written[name] === undefined) continue;
    target = { ...target, ...read(written[name], target, { ...at, keys: [...at.keys, name] }) };
  }
  return target;
}

export function writeKeys<Target>(table: KeyTable<Target>, target: Target, references: References): Written {
  return Object.fromEntries(Object.entries(table).map(([name, { write }]) => [name, write(target, references)]));
}

/** Only the keys in which `own` differs from `usual`. */
export function changedKeys(own: Written, usual: Written): Written {
  const changed = pick(own, (name, value) => JSON.stringify(value) !== JSON.stringify(usual[name]));
  // `limits` go all together, since a longer `time` lengthens `wall`.
  return changed.compare ? { ...changed, compare: changedKeys(Object(own.compare), Object(usual.compare)) } : changed;
}

/** A mistake that is the key's being there, and not its value. */
export function refuseKey({ keys, reader }: KeyPlace, name: string, message: string): void {
  reader.report([...keys, name], message, 'key');
}

/** For two keys that say the same thing in different ways. */
export function refuseBoth(written: Written, at: KeyPlace, name: string, other: string): void {
  if (written[name] === undefined || written[other] === undefined) return;
  refuseKey(at, name, `This case has "${other}" too. Keep one of the two.`);
}
