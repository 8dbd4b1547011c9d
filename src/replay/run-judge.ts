// Runs the teacher's `judge` once the program has ended, in a folder that no submission ever sees. What the program printed
// reaches it only as a file.

import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOOL_LIMITS } from '../base/limits.ts';
import { textOf } from '../base/text/transcript.ts';
import { fromVerbatim, isText } from '../base/text/verbatim.ts';
import { causeOf } from '../base/user-error.ts';
import { verbatimOf } from '../compare/output.ts';
import type { Ruling } from '../judge/ruling.ts';
import type { Host } from '../run/host.ts';
import { copyInto, makeFolder, removeFolder } from '../run/scratch.ts';
import { failedRun, type Run, toolRequest } from '../run/types.ts';
import type { Workspace } from '../run/workspace.ts';
import type { Case, Judge } from '../spec/types.ts';

const LEAST_TIME_MS = 30_000;

export async function runJudge(
  judge: Judge,
  testCase: Case,
  run: Run,
  host: Host,
  workspace?: Workspace,
): Promise<Ruling> {
  const root = host.scratch.newFolder();
  try {
    const folder = makeFolder(join(root, 'judge', judge.folder));
    copyInto(folder, judge.files);
    for (const { name, path } of judge.packages) symlinkSync(path, join(folder, name), 'junction');
    const env = Object.entries(textsFor(testCase, run)).map(([name, text]) => {
      writeFileSync(join(root, name), fromVerbatim(text));
      return [`NIM_${name.toUpperCase()}`, join(root, name)];
    });
    const wallMs = Math.max(testCase.limits.wallMs, LEAST_TIME_MS);
    const limits = { ...TOOL_LIMITS, timeMs: wallMs, wallMs };
    const request = { ...toolRequest(judge.command, []), env: Object.fromEntries(env), limits, folder };
    const { ending, transcript, stderr = '' } = await host.run(request, undefined, workspace);
    const stable = (text: string) => text.replaceAll(join(folder, '/'), '').replaceAll(join(root, '/'), '');
    return { ending, stdout: stable(transcript), stderr: stable(stderr) };
  } catch (error) {
    return { ending: failedRun(`${causeOf(error)}.`).ending, stdout: '', stderr: '' };
  } finally {
    removeFolder(root);
  }
}

/** Verbatim. The teacher's text is made plain, however it was saved, unless its bytes count. */
function textsFor({ input, pipedInput, transcript, compare }: Case, run: Run) {
  const saved = transcript ? verbatimOf(transcript) : '';
  return {
    input: pipedInput ?? textOf(input),
    expected: compare.bytes === 'exact' || !isText(saved) ? saved : (transcript?.text ?? ''),
    actual: run.verbatim?.stdout ?? run.transcript,
  };
}
