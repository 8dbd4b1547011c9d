// Starts a program with posix_spawn, on Linux. Node's own spawn forks, and copying the page tables of a process this
// size costs about a third of what a short Python run does.
import type Koffi from 'koffi';

export interface SpawnRequest {
  /** An absolute path. */
  file: string;
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  /** They become descriptors 0 and up. */
  descriptors: number[];
  /** Opened by the new session's leader, which makes it the controlling terminal. */
  terminal: string | undefined;
}

export interface Spawner {
  /** The new process's id, or undefined if it could not be executed. */
  spawn(request: SpawnRequest): number | undefined;
  /** How a child ended, once. Undefined while it runs. */
  reap(pid: number): { status: number } | { signal: number } | undefined;
  /** Lowers one of a process's resource limits, if it may be. */
  limit(pid: number, resource: number, soft: number, hard: number): void;
}

const [SETSIGDEF, SETSIGMASK, SETSID] = [0x04, 0x08, 0x80];
const O_RDWR = 2;
const WNOHANG = 1;

/** Throws on a C library too old to have these. */
export function bindSpawner(library: ReturnType<typeof Koffi.load>): Spawner {
  const action = (name: string, parameters = '') =>
    library.func(`int posix_spawn_file_actions_${name}(void *${parameters})`);
  const [begin, destroy] = [action('init'), action('destroy')];
  const [duplicate, open] = [
    action('adddup2', ', int, int'),
    action('addopen', ', int, const char *, int, unsigned int'),
  ];
  const changeFolder = action('addchdir_np', ', const char *');
  const posixSpawn = library.func(
    'int posix_spawn(void *, const char *, void *, void *, const char **, const char **)',
  );
  const waitpid = library.func('int waitpid(int, void *, int)');
  const prlimit = library.func('int prlimit(int, int, void *, void *)');

  // Node ignores SIGPIPE, and a program must not inherit that. The buffers are larger than any C library's structs.
  const attributes = Buffer.alloc(1024);
  library.func('int posix_spawnattr_init(void *)')(attributes);
  library.func('int posix_spawnattr_setsigdefault(void *, void *)')(attributes, Buffer.alloc(128, 0xff));
  library.func('int posix_spawnattr_setsigmask(void *, void *)')(attributes, Buffer.alloc(128));
  if (library.func('int posix_spawnattr_setflags(void *, short)')(attributes, SETSIGDEF | SETSIGMASK | SETSID) !== 0) {
    throw new Error('no POSIX_SPAWN_SETSID');
  }
  const actions = Buffer.alloc(256);
  const result = Buffer.alloc(4);

  return {
    spawn({ file, argv, cwd, env, descriptors, terminal }) {
      const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
      if (begin(actions) !== 0) return undefined;
      const failures = [
        ...descriptors.map((descriptor, index) => duplicate(actions, descriptor, index)),
        terminal === undefined ? 0 : open(actions, 0, terminal, O_RDWR, 0),
        changeFolder(actions, cwd),
      ];
      const failed =
        failures.some(Boolean) ||
        posixSpawn(result, file, actions, attributes, [...argv, null], [...variables, null]) !== 0;
      destroy(actions);
      return failed ? undefined : result.readInt32LE(0);
    },
    reap(pid) {
      if (waitpid(pid, result, WNOHANG) !== pid) return undefined;
      const status = result.readInt32LE(0);
      return status & 0x7f ? { signal: status & 0x7f } : { status: (status >> 8) & 0xff };
    },
    limit(pid, resource, soft, hard) {
      prlimit(pid, resource, new BigUint64Array([BigInt(soft), BigInt(hard)]), null);
    },
  };
}
