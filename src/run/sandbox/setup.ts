// Sets up the running of submissions, and proves that it works before anybody's grade depends on it.

import { readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { attempt } from '../../base/attempt.ts';
import { type Command, isPython } from '../../base/command.ts';
import { packageRoot } from '../../base/package.ts';
import { causeOf, codeOf, UserError } from '../../base/user-error.ts';
import { findToolchain, type Toolchain } from '../command/toolchain.ts';
import type { Host } from '../host.ts';
import { type Launcher, NotInstalled } from '../launcher.ts';
import { directLauncher } from '../process/direct.ts';
import { type Failure, isSuccess, type Run, type Sandbox, toolRequest } from '../types.ts';
import { bubblewrapLauncher } from './bubblewrap.ts';
import { withFontList } from './font-list.ts';
import { findLandlock, type Landlock, landlockLauncher } from './landlock.ts';
import { disprove, PROBE_LIMITS } from './proof.ts';
import { NoSandbox, type Unavailable } from './refusal.ts';
import { firstUid } from './users.ts';

export const SANDBOX_CHOICES = ['auto', 'bubblewrap', 'landlock', 'none'] as const;
export type SandboxChoice = (typeof SANDBOX_CHOICES)[number];

export interface ConfineOptions {
  /** `container` is for root where nobody can be asked and nothing else is at stake: Landlock, or else only another user. */
  sandbox: SandboxChoice | 'container';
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
  confinement: { toolchain: Toolchain; sandbox: Sandbox; launcher: Launcher };
  /** Program → what it says its version is. */
  interpreters: Record<string, string>;
}

// The machine is short of something.
const SHORTAGES = ['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM', 'BUSY'];

/** Throws rather than go without a sandbox that was asked for. */
export async function confine(host: Host, options: ConfineOptions): Promise<Confined> {
  keepDescriptorsFromSubmissions(host);
  const toolchain = await findToolchain(options.commands, options.cwd);
  const confinement = { toolchain, ...(await chooseSandbox(host, toolchain, options)) };
  const programs = Object.keys(toolchain.programs);
  const versions = programs.map(async (name) => [name, await versionOf(name, host, confinement)]);
  const interpreters = Object.fromEntries(await Promise.all(versions));
  const python = programs.find(isPython);
  if (options.plots && python) confinement.launcher = await withFontList(confinement.launcher, python, host);
  return { confinement, interpreters };
}

async function chooseSandbox(
  host: Host,
  toolchain: Toolchain,
  { sandbox: choice, secrets }: ConfineOptions,
): Promise<{ sandbox: Sandbox; launcher: Launcher }> {
  if (choice === 'none') return { sandbox: 'none', launcher: directLauncher(toolchain) };
  const hidden = [...secrets, packageRoot(), tmpdir()];
  const inBubblewrap = (hasSize: boolean) => () =>
    bubblewrapLauncher(toolchain, hidden, host.scratch.newFolder(), hasSize);
  const inLandlock = (landlock: Landlock) => landlockLauncher(landlock, toolchain, hidden, host.scratch, firstUid());
  const ways = [
    { sandbox: 'bubblewrap', make: inBubblewrap(true) },
    // Before 0.7, bubblewrap has no `--size`.
    { sandbox: 'bubblewrap', make: inBubblewrap(false) },
    { sandbox: 'landlock', make: async () => inLandlock(await workingLandlock(host)) },
  ] as const;
  const wanted = choice === 'container' ? 'landlock' : choice;
  const failures: Unavailable[] = [];
  for (const { sandbox, make } of process.platform === 'linux' ? ways : []) {
    if (wanted !== 'auto' && wanted !== sandbox) continue;
    const proven = await prove(make, host);
    if ('launcher' in proven) return { sandbox, ...proven };
    if (failures.at(-1)?.sandbox !== sandbox) failures.push({ sandbox, ...proven });
  }
  if (choice === 'container' && firstUid()) {
    return { sandbox: 'none', launcher: inLandlock({ ...(await findLandlock()), abi: 0 }) };
  }
  const refusal = new NoSandbox(failures);
  throw choice === 'auto' ? refusal : new UserError(refusal.message);
}

async function workingLandlock({ driver }: Host): Promise<Landlock> {
  const found = await findLandlock();
  if (found.abi === 0) throw new Error('this kernel lacks it, or has it turned off');
  if (!driver.pageBytes) throw new Error("this kernel does not list a process's children");
  return found;
}

/** Throws if the machine is only short of something, which must not cost the sandbox. */
async function prove(
  make: () => Launcher | Promise<Launcher>,
  host: Host,
): Promise<{ launcher: Launcher } | Omit<Unavailable, 'sandbox'>> {
  let failure: Omit<Failure, 'kind'> | undefined;
  let isMissing = false;
  try {
    const launcher = await make();
    failure = await disprove(launcher, host);
    if (!failure) return { launcher };
  } catch (error) {
    failure = { reason: causeOf(error), code: codeOf(error) };
    isMissing = error instanceof NotInstalled;
  }
  const { reason, code = '', printed } = failure;
  if (code === 'ENOSPC' || code === 'EDQUOT' || host.scratch.isFull()) {
    throw new UserError(
      `The disk that holds ${tmpdir()} is full. Make room there, or set TMPDIR to a folder on another disk.`,
    );
  }
  const cause = (printed || reason).replace(/\.$/, '');
  if (!SHORTAGES.includes(code)) return { cause, isMissing };
  throw new UserError(`The sandbox could not start: ${cause}. Run the command again when the machine is less busy.`);
}

/** Node does this by itself only for the first few that it inherits. One with a high number would stay open in a sandbox. */
function keepDescriptorsFromSubmissions({ driver: { libc } }: Host): void {
  for (const name of (libc && attempt(() => readdirSync('/dev/fd'))) ?? []) {
    if (Number(name) > 2) libc?.closeOnExec(Number(name));
  }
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
