// Sets up the running of submissions, and proves that it works before anybody's grade depends on it.

import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { attempt } from '../../base/attempt.ts';
import { type Command, isPython } from '../../base/command.ts';
import { TOOL_LIMITS } from '../../base/limits.ts';
import { packageRoot } from '../../base/package.ts';
import { causeOf, codeOf, UserError } from '../../base/user-error.ts';
import type { Notice } from '../../notices/notice.ts';
import { findToolchain, type Toolchain } from '../command/toolchain.ts';
import type { Host } from '../host.ts';
import { type Launcher, NotInstalled } from '../launcher.ts';
import { directLauncher } from '../process/direct.ts';
import { type Failure, isSuccess, type Run, toolRequest } from '../types.ts';
import { bubblewrapLauncher } from './bubblewrap.ts';
import { withFontList } from './font-list.ts';
import { otherUserLauncher } from './other-user.ts';

export const SANDBOX_CHOICES = ['auto', 'bubblewrap', 'none'] as const;
export type SandboxChoice = (typeof SANDBOX_CHOICES)[number];

export interface ConfineOptions {
  /** `other-user` is for root in a container that allows no sandbox, running one program at a time. */
  sandbox: SandboxChoice | 'other-user';
  commands: readonly Command[];
  /** Where a version manager is asked which interpreter to use. */
  cwd: string;
  /** Paths that a submission must not see. */
  secrets: readonly string[];
  /** Submissions are expected to use matplotlib. */
  plots?: boolean;
}

export interface Confined {
  /** How code that is not the user's own is run. */
  confinement: { toolchain: Toolchain; sandbox: 'bubblewrap' | 'other-user' | 'none'; launcher: Launcher };
  /** Program → what it says its version is. */
  interpreters: Record<string, string>;
  notices: Notice[];
}

type NoSandbox = Omit<Failure, 'kind'> & { isMissing?: boolean };

// The machine is short of something, as a code says it and as the C library words it for bubblewrap.
const SHORTAGE_CODES = ['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM', 'BUSY'];
const SHORTAGE_PRINTED = /too many open files|temporarily unavailable|cannot allocate memory/i;
const PROBE_LIMITS = { ...TOOL_LIMITS, timeMs: 20_000, wallMs: 30_000 };

export async function confine(host: Host, options: ConfineOptions): Promise<Confined> {
  keepDescriptorsFromSubmissions(host);
  const toolchain = await findToolchain(options.commands, options.cwd);
  const triesSandbox = options.sandbox !== 'none' && options.sandbox !== 'other-user';
  const { launcher, problem } = triesSandbox ? await trySandbox(host, toolchain, options.secrets) : {};
  if (problem && options.sandbox === 'bubblewrap') {
    throw new UserError(`There is no sandbox: ${problem} Or pass --sandbox none, if you trust the code.`);
  }
  let confinement: Confined['confinement'] = { toolchain, sandbox: 'none', launcher: directLauncher(toolchain) };
  if (launcher) confinement = { toolchain, sandbox: 'bubblewrap', launcher };
  if (options.sandbox === 'other-user') {
    confinement = { toolchain, sandbox: 'other-user', launcher: otherUserLauncher(toolchain) };
  }
  const programs = Object.keys(toolchain.programs);
  const versions = programs.map(async (name) => [name, await versionOf(name, host, confinement)]);
  const interpreters = Object.fromEntries(await Promise.all(versions));
  const python = programs.find(isPython);
  if (options.plots && python) confinement.launcher = await withFontList(confinement.launcher, python, host);
  return { confinement, interpreters, notices: problem ? [{ code: 'no-sandbox', facts: { problem } }] : [] };
}

/** Node does this by itself only for the first few that it inherits. One with a high number would stay open in a sandbox. */
function keepDescriptorsFromSubmissions({ driver: { libc } }: Host): void {
  for (const name of (libc && attempt(() => readdirSync('/dev/fd'))) ?? []) {
    if (Number(name) > 2) libc?.closeOnExec(Number(name));
  }
}

/** `problem` gives the cause and the fix. Throws if the machine is only short of something, which must not cost the sandbox. */
export async function trySandbox(
  host: Host,
  toolchain: Toolchain,
  secrets: readonly string[],
): Promise<{ launcher?: Launcher; problem?: string }> {
  let failure: NoSandbox = { reason: '' };
  try {
    const hidden = [...secrets, packageRoot(), tmpdir()];
    for (const hasSize of [true, false]) {
      const launcher = bubblewrapLauncher(toolchain, hidden, host.scratch.newFolder(), hasSize);
      const run = await probe('exit 0', host, launcher);
      if (isSuccess(run.ending)) return { launcher };
      failure = run.ending.kind === 'error' ? run.ending : { reason: 'A trial run failed', printed: outputOf(run) };
      // 0.6 complains of the --perms before the --size that it does not know.
      if (!/--size|--perms/.test(failure.printed ?? '')) break;
    }
  } catch (error) {
    failure = { reason: causeOf(error), code: codeOf(error), isMissing: error instanceof NotInstalled };
  }
  const { reason, code = '', printed = '' } = failure;
  if (code === 'ENOSPC' || code === 'EDQUOT' || host.scratch.isFull()) {
    throw new UserError(
      `The disk that holds ${tmpdir()} is full. Make room there, or set TMPDIR to a folder on another disk.`,
    );
  }
  const cause = (printed || reason).replace(/\.$/, '');
  if (SHORTAGE_CODES.includes(code) || SHORTAGE_PRINTED.test(printed)) {
    throw new UserError(`The sandbox could not start: ${cause}. Run the command again when the machine is less busy.`);
  }
  return { problem: `${cause}. ${fixFor(failure)}` };
}

/** What to do, on this system, about having no sandbox. */
export function fixFor({ isMissing, printed = '' }: NoSandbox, platform = process.platform): string {
  if (platform === 'win32') {
    return 'To have one on Windows, run `wsl --install`, and grade in its Ubuntu after `sudo apt install bubblewrap`.';
  }
  if (platform !== 'linux') {
    return 'To have one, grade in a Linux virtual machine. Failing that, grade from a spare user account that holds nothing private.';
  }
  if (isMissing) return 'Install it, as with `sudo apt install bubblewrap util-linux`.';
  if (/Unknown option/.test(printed)) return 'Install bubblewrap 0.6 or later.';
  if (/uid map|RTM_NEWADDR/.test(printed)) {
    return 'On Ubuntu 24.04, run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`, or give bwrap an AppArmor profile.';
  }
  return 'The system must allow namespaces, which Docker by default does not.';
}

async function versionOf(name: string, host: Host, confinement: Confined['confinement']): Promise<string> {
  const { toolchain, sandbox, launcher } = confinement;
  const run = await probe([name, '--version'], host, launcher);
  if (run.ending.kind === 'error') throw new UserError(run.ending.reason);
  if (isSuccess(run.ending)) return outputOf(run) || 'unknown version';
  // Not every program knows --version. One that cannot even be started is another matter.
  const outside = sandbox === 'none' ? run : await probe([name, '--version'], host, directLauncher(toolchain));
  const cannotStart = outside.ending.kind === 'exited' && [126, 127].includes(outside.ending.status);
  if (!isSuccess(outside.ending) && !cannotStart) return 'unknown version';
  const where = cannotStart ? '' : ' inside the sandbox';
  const fix = cannotStart
    ? 'Install it afresh.'
    : 'Make its installation readable by all users, or put a system-wide one first on PATH.';
  throw new UserError(`Cannot run "${name}" (${toolchain.programs[name]})${where}: ${outputOf(run)}. ${fix}`);
}

function probe(command: Command, host: Host, launcher: Launcher): Promise<Run> {
  return host.run({ ...toolRequest(command, []), limits: PROBE_LIMITS }, launcher);
}

function outputOf({ transcript, stderr }: Run): string {
  return (transcript + stderr).trim().split('\n')[0] ?? '';
}
