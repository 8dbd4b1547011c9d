import { dirname, join } from 'node:path';
import { commandLine } from '../../base/command.ts';
import type { Launcher, Started } from '../launcher.ts';
import { furnishHome } from '../project/home.ts';
import { carryOver } from '../sandbox/carry-over.ts';
import { removeFolder } from '../scratch.ts';
import { withoutEval } from './script.ts';
import { Shell } from './shell.ts';
import { Step } from './step.ts';

const NO_SHELL = '"cd" lasts into the next step only in a POSIX shell. Use WSL';
const LOST_SHELL =
  'the step before ended the shell that they share, as a failure does after "set -e". Put that step in brackets: ( … )';

/** Starts the runs of one workspace in one shell, and any other as `launcher` does. After `exit` or `exec`, it is a new shell. */
export function sharingShell(launcher: Launcher<Started>, { isConfined }: { isConfined: boolean }): Launcher {
  return async (request, connection) => {
    const { workspace } = request;
    if (!workspace) return launcher(request, connection);
    if (process.platform === 'win32') {
      if (/(?:^|[;&|\n])\s*cd\s/.test(workspace.lastCommand)) throw new Error(NO_SHELL);
      workspace.lastCommand = commandLine(request.command);
      return launcher(request, connection);
    }
    if (workspace.shell?.started.child.ending()) {
      if (!/\b(?:exit|exec)\b/.test(workspace.lastCommand)) throw new Error(LOST_SHELL);
      await workspace.endShell();
    }
    workspace.lastCommand = commandLine(request.command);
    const isFirst = workspace.path === undefined;
    workspace.shell ??= await Shell.start(request, workspace, launcher, connection);
    const { folder, stabilise = (output: string) => output } = workspace.shell.started;
    if (isFirst && request.keepsTools) furnishHome(join(dirname(folder), 'home'));
    // What runs in the background could put a link in a file's place, between our look at it and our read.
    const stillFolder = () => {
      const copy = connection.host.scratch.newFolder();
      connection.releases.add(() => removeFolder(copy));
      carryOver(dirname(folder), copy, undefined, ['work']);
      return join(copy, 'work');
    };
    return {
      child: new Step(workspace.shell, request, connection),
      folder,
      stillFolder: isConfined ? stillFolder : undefined,
      stabilise: (output) => withoutEval(stabilise(output)),
    };
  };
}
