import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { folder, ROOT, read } from '../support/nim.js';

export const FORMAT_1 = join(ROOT, 'test/release/format-1');

export const stored = (name) => JSON.parse(read(FORMAT_1, name));

/** Commands write beside their input, so they get a copy. */
export function copyOf(name) {
  const path = folder();
  cpSync(join(FORMAT_1, name), path, { recursive: true });
  return path;
}

const SENTENCES = new Set(['message', 'diagnosis', 'guesses', 'review']);
// These depend on the machine, on timing or on how the search goes.
const VARYING = new Set(['interpreters', 'guessed', 'transcriptCut', 'runs', 'leftOut']);
const TYPES = { string: String, number: Number, boolean: Boolean };

/** For `toMatchObject`: stored JSON with each field and value, but only the type of what is free to change. */
export function promised(value, isFree = false) {
  if (value === null) return null;
  if (Array.isArray(value)) return value.map((item) => promised(item, isFree));
  if (typeof value !== 'object') return isFree ? expect.any(TYPES[typeof value]) : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => {
      // A later release may warn of more.
      if (key === 'warnings') return [key, expect.any(Array)];
      // In a finding, `review` is a flag and no sentence.
      const isSentence = SENTENCES.has(key) && typeof field !== 'boolean';
      return [key, promised(field, isFree || isSentence || VARYING.has(key))];
    }),
  );
}
