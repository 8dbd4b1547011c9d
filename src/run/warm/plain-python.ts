// Which runs can be a fork of a Python that has started already. Whatever is not fully understood cannot.
//
// A fork can still be told from a cold start. Its objects lie at other addresses, and the collector's count starts from another
// number. It is not charged Python's start, nor the memory that it shares. It can see the server in /proc and among
// `gc.get_objects()`, and unless we are root, the server counts towards its limit on processes. It forgets a seed that the
// installation gave `random`.
import { delimiter } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isPython } from '../../base/command.ts';
import { once } from '../../base/once.ts';
import type { Invocation } from '../command/environment.ts';
import { toArgv } from '../command/parse.ts';
import type { Toolchain } from '../command/toolchain.ts';
import { readOnce } from '../process/proc.ts';
import type { RunRequest } from '../types.ts';
import type { ForkJob } from './server.ts';
import { quickestStart } from './sources.ts';

export type Start = Pick<Invocation, 'argv' | 'env'>;

const FLAGS = /^-[Bsu]+$/;
// It lies in the run's folder, and so a Python that passes over the hook finds nothing to run.
const SCRIPT = /^(?!-|\/)(?!.*\.\.).*\.py$/;

/**
 * Splits `python3 [FLAGS] SCRIPT [ARGUMENTS]` into what its server starts with and what each fork adds. `hook` is the
 * folder of the server's source. A step never qualifies, since the one before may have put modules in its HOME.
 */
export function splitPython(
  request: RunRequest,
  { argv, env }: Start,
  { programs }: Toolchain,
  hook: string,
): { python: string; server: Start; fork: Start & Pick<ForkJob, 'isSimple'> } | undefined {
  const [program = '', ...words] = toArgv(request.command).argv;
  if (!request.hasPlainEnv || request.workspace) return undefined;
  const python = programs[program] ?? '';
  if (!isPython(program) || !isCompiled(python)) return undefined;
  const [script = '', ...args] = words.slice(words.findIndex((word) => !FLAGS.test(word)));
  if (!SCRIPT.test(script)) return undefined;

  const start = typeof request.folder === 'string' ? 'warm' : quickestStart(request.folder);
  if (start === 'cold') return undefined;

  // The server has the same names, so that they keep their order.
  const { PYTHONPATH, ...later } = request.env;
  const blanks = Object.fromEntries(Object.keys(later).map((name) => [name, '']));
  const paths = [hook, env.PYTHONPATH].filter(Boolean).join(delimiter);
  return {
    python,
    server: { argv: argv.slice(0, argv.length - args.length), env: { ...env, ...blanks, PYTHONPATH: paths } },
    fork: { argv: args, env: later, isSimple: start === 'simple' },
  };
}

/** A script that goes by Python's name may do something of its own at each start. */
const isCompiled = once((path: string) => attempt(() => readOnce(path)?.startsWith('\x7fELF')));
