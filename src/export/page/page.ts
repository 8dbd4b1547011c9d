// A kit's files → the one page in which students check their work.
import { existsSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { writeAtomically } from '../../base/disk/files.ts';
import { portablePath } from '../../base/disk/paths.ts';
import { inDist } from '../../base/package.ts';
import { quote } from '../../base/text/visible.ts';
import { specRecord } from '../../replay/replay-spec.ts';
import type { Host } from '../../run/host.ts';
import { loadSpec } from '../../spec/load.ts';
import type { Spec } from '../../spec/types.ts';
import { KIT_FOLDER, type LeftOut } from '../../web/contents.ts';
import { pageHtml } from './html.ts';
import { isPythonSpec, unrunnable } from './runnable.ts';
import { tryReference } from './trial.ts';

/** `warnings` are for the teacher. */
export type CheckPage = { html: string; warnings: string[] } | { whyNot: string };

const ONLY_PYTHON = 'A page can run only Python, since no other language of ours fits into one file for a browser.';
const UNTRIED =
  "There is no reference in Python to try in the page, so a case may fail there for the page's own reasons. Open the page, and give it a right program.";

/** The first of `kit` is its spec. */
export async function pageOf(spec: Spec, kit: Map<string, string | Buffer>, host: Host): Promise<CheckPage> {
  if (!spec.submission) return { whyNot: `${spec.label} has no "submission" that says how to run a student's files.` };
  if (!isPythonSpec(spec)) return { whyNot: ONLY_PYTHON };
  if (!existsSync(inDist('web'))) return { whyNot: "This copy of nim came in a kit, without the page's Python." };
  const folder = host.scratch.newFolder();
  for (const [name, content] of kit) writeAtomically(join(folder, name), content, { durable: false });
  const [specName = ''] = kit.keys();
  const whole = { ...loadSpec(join(folder, specName)), label: specName };

  const known = unrunnable(whole);
  const failed = await tryReference(spec, without(whole, known), host);
  const leftOut = [...known, ...(failed ?? [])];
  const reasons = [...known.map((each) => ({ ...each, detail: each.why })), ...(failed ?? [])];
  const kept = without(whole, leftOut);
  const [first] = reasons;
  if (first && kept.cases.length === 0) {
    return { whyNot: `No case can run in a browser. The first is ${quote(first.name)}. ${first.detail}` };
  }
  const warnings = reasons.map(({ name, detail }) => `The page cannot check ${quote(name)}, and says so. ${detail}`);

  const files: Record<string, string> = {};
  // No path of this machine goes into the page.
  const json = JSON.stringify({ spec: kept, record: specRecord(kept, {}) }, (key, value) => {
    if (key === 'fileEntries') return undefined;
    if (typeof value !== 'string' || !value.startsWith(folder + sep)) return value;
    const path = `${KIT_FOLDER}/${portablePath(folder, value)}`;
    if (key === 'path') files[path] ??= readFileSync(value, 'base64');
    return path;
  });
  const html = pageHtml({ ...JSON.parse(json), leftOut: leftOut.map(({ name, why }) => ({ name, why })), files });
  return { html, warnings: failed ? warnings : [...warnings, UNTRIED] };
}

function without(spec: Spec, leftOut: readonly LeftOut[]): Spec {
  const isKept = (name: string) => !leftOut.some((each) => each.name === name);
  return {
    ...spec,
    cases: spec.cases
      .filter(({ name }) => isKept(name))
      .map((each) => ({ ...each, needs: each.needs?.filter(isKept) })),
    checks: spec.checks.filter(({ name }) => isKept(name)),
  };
}
