// The command lines of a sandbox: for one run, or for a server that makes a sandbox within it for each.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { execaSync } from 'execa';
import { once } from '../../base/once.ts';
import { type Invocation, invocation, MAX_TASKS, STABLE_FOLDER, WORK_FOLDER } from '../command/environment.ts';
import { findProgram, findSystemProgram } from '../command/find.ts';
import type { Toolchain } from '../command/toolchain.ts';
import { NotInstalled } from '../launcher.ts';
import { backstopLines, EXEC, restoring } from '../process/shell.ts';
import type { LaunchPlan } from '../process/spawn.ts';
import { type Driver, hasTerminal } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { mayBeLight } from '../warm/light.ts';
import { type Start, splitPython } from '../warm/plain-python.ts';
import { linesToTake } from '../warm/self-typing.ts';
import type { ForkJob } from '../warm/server.ts';
import { SERVER_FILE, type ServerPlan } from '../warm/servers.ts';
import { isSmallProgram } from '../warm/sources.ts';
import { asJob } from './as-job.ts';
import { CAPPED_FOLDERS, capping, utility } from './capped-folders.ts';
import { HOST_NAME, STAND_INS } from './etc.ts';
import { mountArguments } from './mounts.ts';
import { bubblewrapFilter, lightFilter } from './seccomp.ts';

const HOOK_FOLDER = '/.nim';
// Each run's own folder covers it.
const SERVER_FOLDER = `${STABLE_FOLDER}/.server`;
const NAMESPACES = ['--unshare-pid', '--unshare-net', '--unshare-ipc', '--unshare-uts', '--hostname', HOST_NAME];
const SERVERS_RIGHTS = ['chown', 'setgid', 'setuid', 'setpcap', 'net_admin', 'sys_admin'];
const NO_RIGHTS = ['--clear-groups', '--inh-caps=-all', '--no-new-privs'];
// bash calls the limit on processes -u, and dash -p.
const LIMIT_TASKS = `ulimit -u ${MAX_TASKS} 2>/dev/null || ulimit -p ${MAX_TASKS} || exit`;
// --die-with-parent misses a death that comes before it is set. The socket closes whenever we die.
const HANDSHAKE = ['echo >&3 && read -r go <&3 || exit', 'exec 3<&-'];

interface WantedServer extends Pick<ServerPlan, 'python' | 'hasTerminal'> {
  start: Start;
  /** The folder of its source. */
  source: string;
  hook: string | undefined;
  /** Its forks run the script themselves. */
  isInterpreter: boolean;
}

export class SandboxPlans {
  private readonly servers = new Map<string, ServerPlan>();
  private readonly toolchain: Toolchain;
  private readonly bwrap: string[];
  private readonly files: string[] = [];
  /** Set when we are root. */
  private readonly setpriv: string | undefined;
  /** The Python for a server whose forks execute other programs. */
  private readonly python: string | undefined;
  private readonly perl = findSystemProgram('perl');

  /** `etc` is a free path, which becomes the sandbox's /etc. */
  constructor(toolchain: Toolchain, secrets: readonly string[], ownFolder: string, etc: string, hasSize: boolean) {
    const bwrap = findProgram('bwrap', process.env.PATH ?? '', '/');
    if (!bwrap) throw new NotInstalled('bubblewrap is not installed');
    this.toolchain = toolchain;
    this.setpriv = process.getuid?.() === 0 ? utility('setpriv') : undefined;
    this.python = findSystemProgram('python3') ?? toolchain.programs.python3;
    const filter = bubblewrapFilter();
    if (filter) {
      this.files = [join(ownFolder, 'seccomp')];
      writeFileSync(join(ownFolder, 'seccomp'), filter);
    }
    const capped = capping(ownFolder, hasSize);
    this.bwrap = [
      ...capped.before,
      bwrap,
      ...NAMESPACES,
      ...['--die-with-parent', '--cap-drop', 'ALL'],
      // Root sets up as itself, since it alone can reach an interpreter under /root, and then becomes nobody special.
      ...(this.setpriv ? ['--cap-add', 'CAP_SETUID', '--cap-add', 'CAP_SETGID'] : ['--unshare-user']),
      ...(filter ? ['--seccomp', '4'] : []),
      ...['--proc', '/proc', '--dev', '/dev'],
      ...capped.args,
      ...['--remount-ro', '/dev'],
      ...mountArguments(toolchain.executables, secrets, etc),
    ];
  }

  /** A sandbox of the run's own. It waits for our word just before the program. */
  cold(request: RunRequest, driver: Driver, uid: number | undefined): LaunchPlan {
    const run = this.invocation(request, driver);
    const job = asJob(this.perl, hasTerminal(request, driver));
    const { argv, env } = inShell(run, [LIMIT_TASKS, ...backstopLines(run), ...HANDSHAKE]);
    const words = [
      ...(this.setpriv && uid ? [this.setpriv, `--reuid=${uid}`, `--regid=${uid}`, ...NO_RIGHTS] : []),
      ...job.argv,
      ...this.toolchain.fixedLayout,
      ...argv,
    ];
    const sandbox = this.around(words, request.hook, []);
    const { claimsTerminal } = job;
    const plan = { handshake: true, indirect: true, joinsStderr: run.joinsStderr, claimsTerminal, uid };
    return { ...sandbox, ...plan, env: { ...env, ...job.env } };
  }

  /** The servers that could fork for the run, best first: its own interpreter, or one that executes it. */
  *warm(
    request: RunRequest,
    driver: Driver,
    uid: number | undefined,
    source: string,
  ): Generator<{ server: ServerPlan; job: ForkJob }> {
    const run = this.invocation(request, driver);
    const { hook, limits, folder } = request;
    const place = { source, hook, hasTerminal: hasTerminal(request, driver) };
    const job = { ...run, cwd: WORK_FOLDER, uid, memoryBytes: limits.memoryBytes };
    const split = splitPython(request, run, this.toolchain, SERVER_FOLDER);
    if (split) {
      const isLight = split.fork.isSimple === true && mayBeLight(request);
      yield {
        server: this.server({ ...place, python: split.python, start: split.server, isInterpreter: true }),
        job: { ...job, ...split.fork, isLight, lines: isLight ? linesToTake(request, driver) : [] },
      };
    }
    const { python } = this;
    if (!python) return;
    const start = { argv: [python, '-E', '-S', `${SERVER_FOLDER}/${SERVER_FILE}`, EXEC], env: {} };
    const direct = withoutShell(run);
    const isSmall = direct && typeof folder !== 'string' && isSmallProgram(direct.argv[0] ?? '', folder);
    yield {
      server: this.server({ ...place, python, start, isInterpreter: false }),
      job: { ...job, ...(direct ?? inShell(run, [])), isLight: isSmall === true && mayBeLight(request) },
    };
  }

  private server(wanted: WantedServer): ServerPlan {
    const key = JSON.stringify(wanted);
    const plan = this.servers.get(key) ?? this.planServer(wanted);
    this.servers.set(key, plan);
    return plan;
  }

  private planServer({ python, start, source, hook, hasTerminal, isInterpreter }: WantedServer): ServerPlan {
    const { argv, env } = inShell(start, [LIMIT_TASKS]);
    const options = [
      ...SERVERS_RIGHTS.flatMap((name) => ['--cap-add', `CAP_${name.toUpperCase()}`]),
      ...['--dir', WORK_FOLDER, '--ro-bind', source, SERVER_FOLDER],
      ...CAPPED_FOLDERS.flatMap(({ path }) => ['--remount-ro', path]),
    ];
    // Otherwise root would be offered more rights at each exec, which undoes the fixed layout.
    const bounded = this.setpriv ? [this.setpriv, `--bounding-set=-all,+${SERVERS_RIGHTS.join(',+')}`] : [];
    return {
      ...this.around([...bounded, ...this.toolchain.fixedLayout, ...argv], hook, options),
      env,
      python,
      hasTerminal,
      sandbox: {
        lightFilter: lightFilter(isInterpreter).toString('hex'),
        cappedFolders: CAPPED_FOLDERS.map(({ path, bytes }) => `${path} ${bytes}`),
      },
    };
  }

  private invocation(request: RunRequest, driver: Driver): Invocation {
    const run = invocation(request, driver, `${STABLE_FOLDER}/home`, `${this.toolchain.path}:${STAND_INS}`);
    const { hook } = request;
    if (hook) for (const [name, value] of Object.entries(run.env)) run.env[name] = value.replace(hook, HOOK_FOLDER);
    return run;
  }

  private around(
    words: string[],
    hook: string | undefined,
    options: string[],
  ): Pick<LaunchPlan, 'argv' | 'cwd' | 'files'> {
    const hooked = hook ? ['--ro-bind', hook, HOOK_FOLDER] : [];
    const argv = [...this.bwrap, ...hooked, ...options, '--remount-ro', '/', '--chdir', '/', '--', ...words];
    return { argv, cwd: '/', files: this.files };
  }
}

/** A shell takes as long to start as a small program. So one that is named by its path is given just what the shell would give it. */
function withoutShell({ argv, env }: Start): Start | undefined {
  const isPlain = argv[0]?.includes('/') && restoring(env).length === 0;
  const names = isPlain ? orderAfterShell(Object.keys(env).join('=')) : undefined;
  return names && { argv, env: Object.fromEntries(names.map((name) => [name, env[name] ?? ''])) };
}

/** The order in which the shell hands on variables of these names, which are joined by `=`. Undefined if it changes any. */
const orderAfterShell = once((joined: string): string[] | undefined => {
  const given = Object.fromEntries(joined.split('=').map((name) => [name, 'x']));
  const { argv, env } = inShell({ argv: ['/usr/bin/env'], env: given }, [], '/');
  const { stdout } = execaSync('/bin/sh', argv.slice(1), { env, extendEnv: false, stdin: 'ignore', reject: false });
  const names = String(stdout)
    .split('\n')
    .map((line) => line.replace(/=x$/, ''));
  return isDeepStrictEqual(names.toSorted(), Object.keys(given).sort()) ? names : undefined;
});

/** Runs these lines, and then the command in the run's folder. The locale is set last, so that nothing on the way loads it. */
function inShell({ argv, env }: Start, lines: string[], folder = WORK_FOLDER): Start {
  const { LANG = '', ...withoutLocale } = env;
  const script = [...lines, `cd ${folder} || exit`, 'export LANG="$1"; shift', EXEC].join('; ');
  return { argv: ['/bin/sh', '-c', script, 'sh', LANG, ...restoring(env), ...argv], env: withoutLocale };
}
