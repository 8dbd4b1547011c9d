import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { invocation, STABLE_FOLDER } from '../command/environment.ts';
import { standInsIn } from '../command/stand-ins.ts';
import type { Toolchain } from '../command/toolchain.ts';
import type { Connection } from '../connection.ts';
import type { Launcher, Started } from '../launcher.ts';
import { copyInto, type Scratch } from '../scratch.ts';
import { sharingShell } from '../shell/sharing.ts';
import { type Driver, hasTerminal } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { splitPython } from '../warm/plain-python.ts';
import type { Child } from './child.ts';
import type { LaunchPlan } from './spawn.ts';

/** Confines a run that has an ordinary folder. `fresh` holds its `work` and `home`, and `isUsed` says that a step has had them. */
export interface Guard {
  env(fresh: string): Record<string, string>;
  start(plan: LaunchPlan, connection: Connection, folder: { fresh: string; isUsed: boolean }): Promise<Child>;
}

/** Starts programs in our own namespaces. A `toolchain` marks them as submissions. */
export function directLauncher(toolchain?: Toolchain, guard?: Guard): Launcher {
  let tools: Toolchain | undefined;
  const launcher: Launcher<Started> = async (request, connection) => {
    const { driver, scratch, servers } = connection.host;
    const { workspace, folder, home = [] } = request;
    tools ??= toolchain && { ...toolchain, path: pathFor(toolchain, scratch) };
    // Every run has a fresh folder, whether or not it runs there.
    const isUsed = workspace?.path !== undefined;
    const fresh = workspace?.path ?? scratch.lease();
    const release = () => scratch.release(fresh, { isTrusted: !guard });
    if (!workspace) connection.releases.add(release);
    else if (!isUsed) workspace.keep(fresh, release);

    const plan = planFor({ ...request, env: { ...guard?.env(fresh), ...request.env } }, driver, fresh, tools);
    const split = servers && tools && !guard ? splitPython(request, plan, tools, servers.folder()) : undefined;
    const place = { wrapper: plan.wrapper, cwd: plan.cwd, hasTerminal: hasTerminal(request, driver) };
    const fork = split && (await servers?.fork({ ...place, ...split.server, python: split.python }));
    const forked = fork && connection.adopt(fork, plan);
    if (!isUsed) {
      scratch.fill(fresh, typeof folder === 'string' ? [] : folder);
      copyInto(join(fresh, 'home'), home);
    } else if (!lstatSync(join(fresh, 'work')).isDirectory()) {
      throw new Error('the step before replaced its folder');
    }
    if (forked) await fork.start({ ...plan, ...split.fork }, forked.channel);
    return {
      child: forked ?? (await (guard?.start(plan, connection, { fresh, isUsed }) ?? connection.spawn(plan))),
      folder: join(fresh, 'work'),
      stabilise: (output) => withStableFolder(output, fresh),
    };
  };
  return sharingShell(launcher, { isConfined: guard !== undefined });
}

function withStableFolder(output: string, fresh: string): string {
  if (process.platform !== 'win32') return output.replaceAll(fresh, STABLE_FOLDER);
  const [before = '', ...after] = output.split(fresh);
  const withSlashes = (rest: string) => rest.replace(/^(?:\\[\w.-]+)+/, (path) => path.replaceAll('\\', '/'));
  return [before, ...after.map(withSlashes)].join(STABLE_FOLDER);
}

function pathFor({ path }: Toolchain, scratch: Scratch): string {
  return process.platform === 'win32' ? path : `${path}:${standInsIn(scratch)}`;
}

function planFor(request: RunRequest, driver: Driver, fresh: string, toolchain: Toolchain | undefined): LaunchPlan {
  const home = join(fresh, 'home');
  const plan = invocation(request, driver, home, toolchain?.path);
  const markName = toolchain && !request.env.HOME ? 'HOME' : 'NIM_RUN';
  return {
    ...plan,
    env: { ...plan.env, [markName]: home },
    wrapper: toolchain?.fixedLayout,
    cwd: typeof request.folder === 'string' ? request.folder : join(fresh, 'work'),
    strayMark: `${markName}=${home}`,
  };
}
