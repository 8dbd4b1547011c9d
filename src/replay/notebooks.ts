// How the script that stands for a notebook is run. Python would refuse the whole file for one cell's mistake, so
// nim_notebook.py runs it: for our runners, for the start-up hook nim_start.py, or else wrapped round the script.

import { basename, dirname, posix, resolve } from 'node:path';
import type { Command } from '../base/command.ts';
import { type NamedFile, readText } from '../base/disk/files.ts';
import { scriptName } from '../base/disk/notebook-names.ts';
import { displayPath } from '../base/disk/paths.ts';
import { runnerText } from '../base/runners.ts';
import { UserError } from '../base/user-error.ts';
import type { CaseRun } from '../judge/outcome.ts';
import { HARNESS_FOLDER } from '../languages/call-adapter.ts';
import { type Notebook, notebooksIn } from '../languages/python/notebook/cells.ts';
import { MAX_NOTEBOOK_BYTES, scriptFrom } from '../languages/python/notebook/convert.ts';
import { sourceText } from '../languages/uses.ts';
import { whyUnreadable } from '../notices/about-notebooks.ts';
import type { Outcome } from '../results/types.ts';
import { withNotebooksAs } from '../run/command/notebooks.ts';
import type { Host } from '../run/host.ts';
import { scriptsWithoutHook } from './python-hook.ts';

/** Where a notebook notes the statements that it passed over. */
export const SKIPPED_FILE = `${HARNESS_FOLDER}/skipped`;

/** By the names of their scripts. */
export function notebooksAmong(files: readonly NamedFile[]): Map<string, Notebook> {
  const scripts = files.filter(({ name }) => name.endsWith('.py'));
  return notebooksIn(scripts.map((file) => ({ file: file.name, text: sourceText(file) })));
}

/** A test may read the student's source, so a file is wrapped only if `command` starts it in a Python that runs no hook. */
export function withNotebooksReady(
  files: NamedFile[],
  notebooks: ReadonlyMap<string, Notebook>,
  command: Command,
  { scratch }: Host,
): NamedFile[] {
  if (notebooks.size === 0) return files;
  const unhooked = scriptsWithoutHook(command).map((word) => posix.normalize(word));
  const wrap = (file: NamedFile) => {
    const notes = posix.relative(posix.dirname(file.name), SKIPPED_FILE);
    return { ...file, path: scratch.fileHolding(wrapped(sourceText(file), file.name, notes)) };
  };
  return [
    ...files.map((file) => (notebooks.has(file.name) && unhooked.includes(file.name) ? wrap(file) : file)),
    { name: SKIPPED_FILE, path: scratch.fileHolding('') },
  ];
}

export function withNotebooks(run: CaseRun | Outcome, notebooks: ReadonlyMap<string, Notebook>): CaseRun | Outcome {
  return 'verdict' in run ? run : { ...run, notebooks };
}

/** For the user's own command, written in `folder`. Throws if its notebook cannot be read. */
export function withOwnNotebooks(command: Command, folder: string, { scratch }: Host): Command {
  return withNotebooksAs(command, (word) => {
    const path = resolve(folder, word);
    const script = scriptFrom(basename(path), readText(path, MAX_NOTEBOOK_BYTES));
    if (typeof script !== 'string') throw new UserError(whyUnreadable({ ...script, file: displayPath(path) }));
    const name = scriptName(basename(path));
    const beside = `__import__("sys").path[0] = ${JSON.stringify(dirname(path))}`;
    return resolve(scratch.folderHolding({ [name]: wrapped(script, name, '', beside) }), name);
  });
}

/** JSON of a string is Python too. The script has the second line to itself, where nim_notebook.py looks for it. */
function wrapped(script: string, name: string, notes: string, setUp = ''): string {
  const [source, runner, ...rest] = [script, runnerText('nim_notebook.py'), name, notes].map((each) =>
    JSON.stringify(each),
  );
  return `#nim wrapped
__script__ = ${source}
${setUp}
__runner__ = {"__name__": "nim_notebook"}
exec(compile(${runner}, "<frozen nim_notebook>", "exec"), __runner__)
globals().pop("__runner__")["run"](globals().pop("__script__"), globals(), ${rest.join(', ')})
`;
}
