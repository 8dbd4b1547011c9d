// The user's own command never runs among their real files, nor from its real place: a script may save beside itself.

import { realpathSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { Command } from '../../base/command.ts';
import { once } from '../../base/once.ts';
import { STABLE_FOLDER } from '../command/environment.ts';
import { pathsIn, withOwnPrograms } from '../command/paths.ts';
import type { Host } from '../host.ts';
import type { Launcher } from '../launcher.ts';
import { directLauncher } from '../process/direct.ts';
import { removeFolder } from '../scratch.ts';
import type { Workspace } from '../workspace.ts';
import { ProjectCopy } from './copy.ts';
import { furnishHome, LEAD_HOME } from './home.ts';
import { ownPath } from './own-path.ts';
import { type Plan, planCopy } from './plan.ts';

interface Pool {
  plan: Plan;
  idle: ProjectCopy[];
}

const poolsOf = once((_: Host) => new Map<string, Pool>());
const copyFor = once((_: Workspace): { copy?: ProjectCopy; path?: string[] } => ({}));

/**
 * For a command that was written in `folder`. It runs in a copy of that, unless the request is for a fresh folder. Then
 * it takes only its programs from the copy, and of those only the ones that are not among `localNames`.
 * `commands` are all that share the run's workspace.
 */
export function projectLauncher(folder: string, localNames: readonly string[], commands: readonly Command[]): Launcher {
  const direct = directLauncher();
  const home = realpathSync(folder);
  return async (request, connection) => {
    const { command, workspace, env, unset = [] } = request;
    const isFresh = typeof request.folder !== 'string';
    const lease = once(() => {
      const shared = workspace && copyFor(workspace);
      if (shared?.copy) return shared.copy;
      const { plan, idle } = poolFor(connection.host, home, [command, ...commands]);
      const copy = idle.pop() ?? new ProjectCopy(plan, connection.host.scratch.newFolder());
      copy.restore();
      (workspace ?? connection).releases.add(() => idle.push(copy));
      if (shared) shared.copy = copy;
      return copy;
    });
    let used = workspace && copyFor(workspace).copy;
    const placeOf = (path: string) => {
      used = lease();
      return used.placeOf(path);
    };
    const moved = isFresh
      ? { command: withOwnPrograms(command, home, localNames, placeOf, workspace?.folders()) }
      : { folder: placeOf(home) };
    // Steps have a HOME of their own already.
    const isHomeSettled = workspace !== undefined || 'HOME' in env || unset.includes('HOME');
    const userHome = isHomeSettled ? undefined : connection.host.scratch.newFolder();
    if (userHome) connection.releases.add(() => removeFolder(userHome));
    const housed = userHome && { env: { ...furnishHome(userHome), ...env }, unset: [...unset, ...LEAD_HOME] };
    const shared = request.findsOwnPrograms && workspace ? copyFor(workspace) : undefined;
    if (shared) shared.path ??= ownPath(commands, home, placeOf, () => connection.host.scratch.newFolder());
    const led = shared?.path?.[0] && { env: { ...env, PATH: [...shared.path, process.env.PATH].join(delimiter) } };
    const launched = await direct({ ...request, ...moved, ...housed, ...led }, connection);
    const stabilise = (output: string) => {
      const stable = launched.stabilise?.(output) ?? output;
      const real = used?.stabilise(stable) ?? stable;
      return userHome ? real.replaceAll(userHome, `${STABLE_FOLDER}/home`) : real;
    };
    return { ...launched, stabilise, folder: isFresh ? launched.folder : placeOf(home) };
  };
}

/** Commands share copies, unless one names something that those leave out. */
function poolFor(host: Host, home: string, commands: readonly Command[]): Pool {
  const pools = poolsOf(host);
  const poolWith = (named: string[]) => {
    const key = JSON.stringify([home, named]);
    const pool = pools.get(key) ?? { plan: planCopy(home, named, host.scratch.root), idle: [] };
    pools.set(key, pool);
    return pool;
  };
  const { plan } = poolWith([]);
  const named = commands.flatMap((command) => pathsIn(command, home)).map(({ path }) => path);
  return poolWith([...new Set(named)].filter((path) => (plan.get(path) ?? 'link') === 'link').sort());
}
