import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { invocation, STABLE_FOLDER } from '../command/environment.ts';
import { writeStandIns } from '../command/stand-ins.ts';
import type { Toolchain } from '../command/toolchain.ts';
import type { Launcher } from '../launcher.ts';
import { copyInto, type Scratch } from '../scratch.ts';
import { type Driver, hasTerminal } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { splitPython } from '../warm/plain-python.ts';
import { SERVER, type ServerPlan } from '../warm/servers.ts';
import type { LaunchPlan } from './spawn.ts';

type Adapt = (plan: LaunchPlan, fresh: string, isUsed: boolean) => LaunchPlan;

/** Starts programs with no sandbox. A `toolchain` marks them as submissions, and `adapt` may change how they start. */
export function directLauncher(toolchain?: Toolchain, adapt?: Adapt): Launcher {
  let tools: Toolchain | undefined;
  return {
    async launch(request, context) {
      const { driver, scratch, servers } = context;
      tools ??= toolchain && { ...toolchain, path: pathFor(toolchain, scratch) };
      // Every run has a fresh folder, whether or not it runs there.
      const { workspace } = request;
      const used = workspace?.path;
      const fresh = used ?? scratch.lease();
      const release = () => scratch.release(fresh);
      if (!used) workspace?.keep(fresh, release);
      const close = workspace ? () => {} : release;
      try {
        const plan = planFor(request, driver, fresh, tools);
        const split = servers && tools && !adapt ? splitPython(request, plan, tools, servers.folder()) : undefined;
        const fork =
          split && (await servers?.fork(serverPlan({ ...plan, ...split.server }, split.python, request, driver)));
        const forked = fork && context.adopt(fork, plan);
        if (used) checkIntact(used);
        else fill(fresh, request, scratch);
        if (forked) await fork.start({ ...plan, ...split.fork }, forked.channel);
        return {
          child: forked ?? (await context.spawn(adapt?.(plan, fresh, used !== undefined) ?? plan)),
          folder: join(fresh, 'work'),
          stabilise: (output) => withStableFolder(output, fresh),
          close,
        };
      } catch (error) {
        close();
        throw error;
      }
    },
  };
}

function fill(fresh: string, { folder, home = [] }: RunRequest, scratch: Scratch): void {
  scratch.fill(fresh, typeof folder === 'string' ? [] : folder);
  copyInto(join(fresh, 'home'), home);
}

function checkIntact(used: string): void {
  if (!lstatSync(join(used, 'work')).isDirectory()) throw new Error('the step before replaced its folder');
}

function serverPlan(
  { argv, wrapper, cwd, env }: LaunchPlan,
  python: string,
  request: RunRequest,
  driver: Driver,
): ServerPlan {
  return { ...SERVER, argv, wrapper, cwd, env, python, hasTerminal: hasTerminal(request, driver), cappedFolders: [] };
}

function withStableFolder(output: string, fresh: string): string {
  if (process.platform !== 'win32') return output.replaceAll(fresh, STABLE_FOLDER);
  const [before = '', ...after] = output.split(fresh);
  const withSlashes = (rest: string) => rest.replace(/^(?:\\[\w.-]+)+/, (path) => path.replaceAll('\\', '/'));
  return [before, ...after.map(withSlashes)].join(STABLE_FOLDER);
}

function pathFor({ path }: Toolchain, scratch: Scratch): string {
  return process.platform === 'win32' ? path : `${path}:${writeStandIns(scratch.newFolder())}`;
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
