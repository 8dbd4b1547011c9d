// A Markdown page or a cram file, as a spec with one case whose steps are its commands.

import { basename } from 'node:path';
import { displayPath } from '../../base/disk/paths.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { BLANK_CASE } from '../keys/case.ts';
import type { DialogueCase, PageKind, Spec } from '../types.ts';
import type { Mistake } from '../yaml.ts';
import { cram } from './cram.ts';
import { markdown } from './markdown.ts';
import type { Notation } from './notation.ts';

export const NOTATIONS: Record<PageKind, Notation> = { markdown, cram };

export function pageKindOf(file: string): PageKind | undefined {
  return (Object.keys(NOTATIONS) as PageKind[]).find((kind) => NOTATIONS[kind].ending.test(file));
}

export function parsePage(source: string, file: string, kind: PageKind, mistakes: Mistake[]): Spec {
  const { limits, stepsIn, whyEmpty } = NOTATIONS[kind];
  const name = basename(file);
  const base: DialogueCase = { ...BLANK_CASE, name, limits, page: { kind } };
  const unmarked: number[] = [];
  const steps = stepsIn(linesOf(source), file, base, mistakes, unmarked);
  const skip = source === '' || steps.length === 0 ? whyEmpty : undefined;
  const cases = [{ ...base, kind: 'steps' as const, steps, skip }];
  return { name, file, unmarked, label: displayPath(file), answers: {}, defaults: BLANK_CASE, cases, checks: [] };
}
