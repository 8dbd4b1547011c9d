// Another tool's suite → a spec: the work of `nim import`.

import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath, portablePath } from '../base/disk/paths.ts';
import { listOf } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Host } from '../run/host.ts';
import { MAX_SPEC_BYTES, parseSpec } from '../spec/load.ts';
import type { Spec } from '../spec/types.ts';
import { classroom } from './classroom/classroom.ts';
import type { Conversion, Format } from './conversion.ts';
import { kattis } from './kattis/kattis.ts';
import { findSolution } from './solution.ts';
import { vpl } from './vpl/vpl.ts';
import { type Remarks, specText } from './write.ts';

// A file's ending is the last resort, so Classroom, which takes any JSON or YAML, comes after Kattis.
const FORMATS: Format[] = [kattis, classroom, vpl];

export interface Imported extends Pick<Remarks, 'leftOut' | 'notes'> {
  spec: Spec;
  from: string;
}

export async function importSuite(path: string, out: string | undefined, host: Host): Promise<Imported> {
  const [format, source] = recognise(resolve(path));
  const folder = dirname(resolve(out ?? 'spec.yaml'));
  const fromSpec = (each: string) => portablePath(folder, each) || '.';
  const convert = (hasSolution: boolean): Conversion & Remarks => {
    const [leftOut, notes] = [new Set<string>(), new Set<string>()];
    const unused: Remarks['unused'] = [];
    const conversion = format.read(source, {
      fromSpec,
      hasSolution,
      note: (text) => notes.add(text),
      leaveOut(reason, test) {
        leftOut.add(reason);
        if (test) unused.push(test);
      },
    });
    if (conversion.cases.some(({ hidden, hint }) => hidden && hint)) {
      notes.add(
        'A case whose data was secret is hidden, so students do not see its hint. To show them both, remove "hidden".',
      );
    }
    const heading = `Imported from ${conversion.from}: ${fromSpec(source)}`;
    return { ...conversion, heading, leftOut: [...leftOut], notes: [...notes], unused };
  };
  const hoped = convert(true);
  if (hoped.cases.length === 0 && hoped.leftOut.length === 0) {
    throw new UserError(`${displayPath(source)} has no tests for ${hoped.from}, so there is nothing to import.`);
  }
  const words = hoped.name.toLowerCase().match(/[\p{L}\d]+/gu) ?? ['spec'];
  const file = resolve(out ?? `${words.join('-').slice(0, 60)}.yaml`);
  const textOf = (conversion: typeof hoped, solution: string | undefined) =>
    specText(
      { name: conversion.name, solution: solution && fromSpec(solution), ...conversion.top },
      conversion.cases,
      conversion,
    );
  const load = (text: string) => {
    if (Buffer.byteLength(text) <= MAX_SPEC_BYTES) return parseSpec(text, file);
    throw new UserError(`${displayPath(source)} would make a spec of more than 2 MB. Split it, and import each part.`);
  };
  refuseExisting(file);
  const candidates = hoped.cases.length > 0 ? hoped.candidates : [];
  const { solution, note } = await findSolution(candidates, (each) => load(textOf(hoped, each)), host);
  const conversion = solution ? hoped : convert(false);
  if (conversion.cases.length > 0) conversion.notes.push(note);
  const text = textOf(conversion, solution);
  const spec = load(text);
  // Trying the solution may have taken a while.
  refuseExisting(file);
  writeAtomically(file, text);
  return { ...conversion, spec };
}

function recognise(path: string): [Format, string] {
  if (!existsSync(path)) throw new UserError(`Cannot read ${displayPath(path)}: there is no such file or folder.`);
  for (const format of FORMATS) {
    const source = format.find(path);
    if (source) return [format, source];
  }
  const wanted = listOf(
    FORMATS.map(({ wants }) => wants),
    'or',
  );
  const first = /\.(?:zip|kpp)$/i.test(basename(path)) ? 'Unpack it, and name the folder of' : 'Name';
  throw new UserError(`${displayPath(path)} is no suite that nim can import. ${first} ${wanted}.`);
}

function refuseExisting(file: string): void {
  if (!attempt(() => lstatSync(file))) return;
  throw new UserError(
    `${displayPath(file)} is there already, so it was not replaced. Move it, or name another file with --out.`,
  );
}
