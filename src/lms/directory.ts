// Looks people up in a roster or a gradebook, however a download spells their ids and names.

import { looseId } from '../base/csv/cells.ts';
import { groupByEach } from '../base/group-by.ts';
import { spellings } from './names.ts';

/** Gives each entry once that any of these stands for. */
type LookUp<Entry> = (...written: string[]) => Entry[];

export function byIds<Entry>(entries: readonly Entry[], idsOf: (entry: Entry) => string[]): LookUp<Entry> {
  return lookUp(entries, idsOf, (id) => [looseId(id)]);
}

/** An email address also stands for the login in it. */
export function bySchoolIds<Entry>(entries: readonly Entry[], idsOf: (entry: Entry) => string[]): LookUp<Entry> {
  return byIds(entries, (entry) => idsOf(entry).flatMap((id) => [id, id.replace(/@.*/, '')]));
}

export function byNames<Entry>(entries: readonly Entry[], nameOf: (entry: Entry) => string): LookUp<Entry> {
  return lookUp(entries, (entry) => [nameOf(entry)], spellings);
}

function lookUp<Entry>(
  entries: readonly Entry[],
  textsOf: (entry: Entry) => string[],
  keysOf: (text: string) => string[],
): LookUp<Entry> {
  const byKey = groupByEach(entries, (entry) => textsOf(entry).flatMap(keysOf).filter(Boolean));
  return (...written) => [...new Set(written.flatMap(keysOf).flatMap((key) => byKey.get(key) ?? []))];
}
