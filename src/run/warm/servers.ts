// The servers of one host. A run takes an idle one that was started just as the run would be, or starts another.
import { execa } from 'execa';
import { once } from '../../base/once.ts';
import { runnerText } from '../../base/runners.ts';
import { causeOf } from '../../base/user-error.ts';
import { Child } from '../process/child.ts';
import { type LaunchPlan, spawn } from '../process/spawn.ts';
import type { Scratch } from '../scratch.ts';
import type { Driver } from '../terminal/driver.ts';
import { Pipes } from '../terminal/pipes.ts';
import { Terminal } from '../terminal/pty.ts';
import { type Fork, Server } from './server.ts';

export interface ServerPlan extends LaunchPlan {
  /** Python sets up its streams by what they are connected to at the start. */
  hasTerminal: boolean;
  /** The interpreter that runs it. */
  python: string;
  /** Each as `PATH BYTES`. With any, the server is in a sandbox, and makes new namespaces for each run. */
  cappedFolders: string[];
}

/** Limits and streams are each fork's own. */
export const SERVER = { handshake: true, indirect: false, backstop: undefined, joinsStderr: false };

/** The name by which Python takes it for a start-up hook. */
export const SERVER_FILE = 'sitecustomize.py';

const SOURCES = { [SERVER_FILE]: 'nim_server.py', 'nim_namespaces.py': 'nim_namespaces.py' };
// Each may come to have as many servers as there are jobs, at a few megabytes each.
const MAX_COMMANDS = 10;

export class Servers {
  /** Why a command starts cold after all. */
  readonly problems = new Map<string, string>();
  private readonly driver: Driver;
  private readonly scratch: Scratch;
  private readonly all = new Set<Server>();
  private readonly idle = once((_plan: string): Server[] => []);
  private readonly commands = new Set<string>();
  /** To compile its own source would leave a server with thousands of objects that a cold Python lacks. */
  private readonly compiled = once((python: string) =>
    execa(python, ['-I', '-S', '-m', 'py_compile', ...Object.keys(SOURCES)], {
      cwd: this.folder(),
      stdin: 'ignore',
      reject: false,
    }),
  );

  constructor(driver: Driver, scratch: Scratch) {
    this.driver = driver;
    this.scratch = scratch;
  }

  /** It holds the server's source. */
  readonly folder = once((): string => {
    const texts = Object.entries(SOURCES).map(([name, source]) => [name, runnerText(source)]);
    return this.scratch.folderHolding(Object.fromEntries(texts));
  });

  /** Undefined if the run is to start cold. That is only slower, so it follows any failure. */
  async fork(plan: ServerPlan): Promise<Fork | undefined> {
    const command = JSON.stringify(plan.argv);
    if (this.commands.size < MAX_COMMANDS) this.commands.add(command);
    if (!this.commands.has(command) || this.problems.has(command)) return undefined;
    const idle = this.idle(JSON.stringify(plan));
    const used = idle.shift();
    let server = used;
    try {
      const taken = server ?? (await this.start(plan));
      server = taken;
      return await taken.fork((isSound) => (isSound ? idle.push(taken) : this.discard(taken)));
    } catch (error) {
      if (server) this.discard(server);
      if (used) return this.fork(plan);
      this.problems.set(command, causeOf(error));
      return undefined;
    }
  }

  close(): void {
    for (const server of this.all) this.discard(server);
  }

  private async start(plan: ServerPlan): Promise<Server> {
    await this.compiled(plan.python);
    const { libc } = this.driver;
    let server: Server | undefined;
    const sink = (output: Buffer) => server?.printed(output) ?? true;
    const channel = plan.hasTerminal && libc ? new Terminal(libc, sink) : new Pipes(undefined, sink, sink);
    try {
      const spawned = await spawn(plan, channel);
      server = new Server(new Child(spawned, plan, channel, this.driver), plan.cappedFolders);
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
