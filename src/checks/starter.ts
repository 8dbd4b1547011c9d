// Which lines of a student's files are the teacher's.
import { diffArrays } from 'diff';
import { basename, extname } from 'pathe';
import { linesOf } from '../base/text/transcript.ts';
import type { SourceFile } from './check.ts';

export interface StarterFile {
  name: string;
  text: string;
}

// A line of the first length is not the same by chance as one in the file that it began from, nor of the second as one in any.
const DISTINCTIVE = 20;
const UNMISTAKABLE = 60;

/** `others` are the names of the submission's other files, whose starters are not this one's. */
export function sourceFile(
  { name, text }: StarterFile,
  starters: readonly StarterFile[],
  others: readonly string[] = [],
): SourceFile {
  const lines = linesOf(text);
  const trimmed = lines.map((line) => line.trim());
  const [given = new Set<number>()] = originsOf(name, starters, others)
    .map((starter) => sharedLines(trimmed, trimmedLines(starter)))
    .sort((a, b) => b.size - a.size);
  const long = new Set(starters.flatMap(trimmedLines).filter((line) => line.length >= UNMISTAKABLE));
  return { lines, isGiven: (line) => given.has(line) || long.has(trimmed[line - 1] ?? '') };
}

/** Those of its name or, as a starter may be renamed, those that no other file has the name of. */
function originsOf(name: string, starters: readonly StarterFile[], others: readonly string[]): StarterFile[] {
  const isNamed = (file: string) => (starter: StarterFile) => basename(starter.name) === basename(file);
  const namesakes = starters.filter(isNamed(name));
  if (namesakes.length > 0) return namesakes;
  const free = starters.filter((starter) => !others.some((other) => isNamed(other)(starter)));
  return starters.length === 1 ? free : free.filter((starter) => extname(starter.name) === extname(name));
}

/** Those where the two align, and those that have been moved. A line of the starter stands for only one of the student's. */
function sharedLines(own: string[], starter: string[]): Set<number> {
  const shared = new Set<number>();
  const changes = diffArrays(starter, own, { maxEditLength: 2000 });
  let line = 0;
  for (const { added, removed, count } of changes ?? []) {
    if (!added && !removed) for (let step = 1; step <= count; step++) shared.add(line + step);
    if (!removed) line += count;
  }
  const unplaced = changes?.flatMap(({ removed, value }) => (removed ? value : [])) ?? starter;
  for (const text of unplaced.filter(({ length }) => length >= DISTINCTIVE)) {
    const index = own.findIndex((each, at) => each === text && !shared.has(at + 1));
    if (index >= 0) shared.add(index + 1);
  }
  return shared;
}

function trimmedLines({ text }: StarterFile): string[] {
  return linesOf(text).map((line) => line.trim());
}
