// The servers of one host. A run takes an idle one that was started just as the run would be, or starts another.
import { execa } from 'execa';
import { once } from '../../base/once.ts';
import { runnerText } from '../../base/runners.ts';
import { causeOf } from '../../base/user-error.ts';
import { needDescriptors } from '../process/descriptors.ts';
import { readOnce } from '../process/proc.ts';
import { type LaunchPlan, spawn } from '../process/spawn.ts';
import type { Scratch } from '../scratch.ts';
import type { Driver } from '../terminal/driver.ts';
import { Pipes } from '../terminal/pipes.ts';
import { Terminal } from '../terminal/pty.ts';
import { type Fork, Server, type ServersSandbox } from './server.ts';

/** Limits and streams are each fork's own. */
export interface ServerPlan extends Pick<LaunchPlan, 'argv' | 'wrapper' | 'cwd' | 'env' | 'files'> {
  /** Python sets up its streams by what they are connected to at the start. */
  hasTerminal: boolean;
  /** The interpreter that runs it. */
  python: string;
  /** With this, the server is in a sandbox, and makes new namespaces for each run. */
  sandbox?: ServersSandbox;
}

/** The name by which Python takes it for a start-up hook. */
export const SERVER_FILE = 'sitecustomize.py';

const SOURCES = {
  [SERVER_FILE]: 'nim_server.py',
  ...Object.fromEntries(['nim_namespaces.py', 'nim_typing.py', 'nim_ending.py'].map((name) => [name, name])),
};
// Without a sandbox, each kind of case needs a server for each job.
const IDLE_PER_JOB = 4;
// Of processes and of descriptors, the servers take at most a quarter of this.
const ROOM_PER_JOB = 64;
// As py_compile, which takes four times as long to load.
const COMPILE =
  'import sys\nfor name in sys.argv[1:]: sys.modules["_frozen_importlib_external"].SourceFileLoader("", name).get_code("")';
const COMPILE_MS = 60_000;

const keysOf = once((plan: ServerPlan) => ({ command: JSON.stringify(plan.argv), key: JSON.stringify(plan) }));

export class Servers {
  /** Why a command starts cold after all. */
  readonly problems = new Map<string, string>();
  private readonly all = new Set<Server>();
  private readonly idle = new Map<Server, string>();
  /** The commands that have had a fork. */
  private readonly proven = new Set<string>();
  private isClosed = false;
  /** To compile its own source would leave a server with thousands of objects that a cold Python lacks. */
  private readonly compiled = once((python: string) =>
    execa(python, ['-I', '-S', '-c', COMPILE, ...Object.keys(SOURCES)], {
      cwd: this.folder(),
      stdin: 'ignore',
      reject: false,
      timeout: COMPILE_MS,
    }),
  );

  constructor(
    private readonly driver: Driver,
    private readonly scratch: Scratch,
    private readonly jobs: number,
  ) {}

  /** It holds the server's source. */
  readonly folder = once((): string => {
    const texts = Object.entries(SOURCES).map(([name, source]) => [name, runnerText(source)]);
    return this.scratch.folderHolding(Object.fromEntries(texts));
  });

  /** Undefined if the command starts cold, which it then always does. Once it has started warm, a failure is thrown. */
  async fork(plan: ServerPlan): Promise<Fork | undefined> {
    const { command, key } = keysOf(plan);
    if (this.problems.has(command)) return undefined;
    let [server] = [...this.idle].find(([, each]) => each === key) ?? [];
    const wasIdle = server !== undefined && this.idle.delete(server);
    try {
      const taken = server ?? (await this.start(plan));
      server = taken;
      const fork = await taken.fork((isSound) => this.release(taken, key, isSound));
      this.proven.add(command);
      return fork;
    } catch (error) {
      if (server) this.discard(server);
      if (wasIdle) return this.fork(plan);
      if (this.proven.has(command)) throw error;
      this.problems.set(command, causeOf(error));
      return undefined;
    }
  }

  close(): void {
    this.isClosed = true;
    for (const server of this.all) this.discard(server);
  }

  /** Cases come round in a cycle, so when there are too many, the newest is the one least soon wanted again. */
  private release(server: Server, key: string, isSound: boolean): void {
    if (isSound && this.idle.size < IDLE_PER_JOB * (this.jobs + 1)) this.idle.set(server, key);
    else this.discard(server);
  }

  private async start(plan: ServerPlan): Promise<Server> {
    needDescriptors();
    await this.compiled(plan.python);
    if (this.isClosed) throw new Error('nim is ending');
    const { libc } = this.driver;
    let server: Server | undefined;
    const sink = (output: Buffer) => server?.printed(output) ?? true;
    const channel = plan.hasTerminal && libc ? new Terminal(libc, sink) : new Pipes(undefined, sink, sink);
    try {
      server = new Server(await spawn({ ...plan, handshake: true }, channel), channel, plan.sandbox);
      this.all.add(server);
      return server;
    } catch (error) {
      channel.close();
      throw error;
    }
  }

  private discard(server: Server): void {
    if (this.all.delete(server)) server.close();
  }
}

/** Where processes or descriptors are scarce, idle servers could leave a correct program without any. */
export function hasRoomForServers(jobs: number): boolean {
  const rlimits = readOnce('/proc/self/limits')?.match(/(?<=^Max (?:processes|open files) +)\d+/gm) ?? [];
  const limits = [...rlimits, readOnce('/sys/fs/cgroup/pids.max')];
  return !limits.some((limit) => Number(limit) < ROOM_PER_JOB * jobs);
}
