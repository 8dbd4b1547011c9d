// What a spec leaves to its reference's source: which functions are the task, and whether there are figures to look for.

import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { filesNear, type NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { calledIn } from '../../languages/call-adapter.ts';
import { mayDrawFigures } from '../../languages/python/set-up.ts';
import { sourceText } from '../../languages/uses.ts';
import { adapterOf, callsOf } from '../../spec/kinds/calls.ts';
import type { Case, Spec } from '../../spec/types.ts';
import { programSource } from './source.ts';

/** What a case says itself stays as it is. */
export function withReferenceSource(spec: Spec): Spec {
  const sources = askedFiles(spec).map(sourceText);
  const mayDraw = sources.some(mayDrawFigures);
  const cases = spec.cases.map((each): Case => {
    const canShow = each.kind === 'calls' || each.kind === 'dialogue';
    const testCase = mayDraw && canShow && !each.show ? { ...each, show: [] } : each;
    if (testCase.kind !== 'calls' || testCase.defines) return testCase;
    const defined = new Set(sources.flatMap((source) => adapterOf(testCase)?.functionsIn?.(source) ?? []));
    const called = new Set(callsOf(testCase).flatMap(({ code }) => calledIn(code)));
    const defines = [...called].filter((name) => defined.has(name));
    return defines.length > 0 ? { ...testCase, defines } : testCase;
  });
  return { ...spec, cases };
}

export function askedFiles(spec: Spec): NamedFile[] {
  const { solution, submission } = spec;
  if (!submission) return [];
  if (!solution) return programSource(spec, submission)?.asked ?? [];
  if (attempt(() => statSync(solution).isFile())) return [{ name: basename(solution), path: solution }];
  const isAsked = (name: string) => submission.files.length === 0 || isAskedFor(scriptName(name), submission.files);
  return filesNear(solution).filter(({ name }) => isAsked(name) || isAsked(basename(name)));
}
