// What works on this machine, found by trying it.

import { isPython } from '../base/command.ts';
import { DEFAULT_LIMITS } from '../base/limits.ts';
import { UserError } from '../base/user-error.ts';
import { type Grader, prepareGrader } from '../grade/grader.ts';
import { unlistedInWords } from '../grade/reference/as-submission.ts';
import { checkReference } from '../grade/reference/check.ts';
import { trustedProgram } from '../grade/reference/program.ts';
import { unaskedScript } from '../grade/sanity-checks.ts';
import { isSource } from '../languages/uses.ts';
import { noticeText } from '../notices/notice.ts';
import { findToolchain } from '../run/command/toolchain.ts';
import type { Host } from '../run/host.ts';
import { trySandbox } from '../run/sandbox/setup.ts';
import { type Hints, toolRequest, typistOf } from '../run/types.ts';
import { loadSpec } from '../spec/load.ts';

interface Diagnosis {
  subject: string;
  /** `limited`: there is a fallback. `broken`: the job cannot be done. */
  state: 'works' | 'limited' | 'broken';
  /** With the fix, unless it works. */
  detail: string;
}

const ASK_AND_ANSWER =
  'process.stdout.write("? "); process.stdin.once("data", (line) => { console.log("got " + String(line).trim()); process.exit(); })';

/** With these a driver that guesses waits for the prompt, however slowly Node starts. */
const TRIAL_HINTS: Hints = {
  promptMatch: (index, prompt) => (index === 0 && prompt === '? ' ? 'whole' : undefined),
  hasDiverged: () => false,
};

export async function examine(host: Host, specLabel: string | undefined): Promise<Diagnosis[]> {
  const { problem } = await trySandbox(host, await findToolchain([], process.cwd()), []);
  const sandbox: Diagnosis = problem
    ? { subject: 'sandbox', state: 'limited', detail: `Submissions would run unconfined: ${problem}` }
    : { subject: 'sandbox', state: 'works', detail: 'Submissions run in bubblewrap.' };
  return [
    terminal(host),
    await waiting(host),
    sandbox,
    ...(specLabel === undefined ? [] : await examineSpec(host, specLabel)),
  ];
}

function terminal({ driver }: Host): Diagnosis {
  const subject = 'terminal';
  if (driver.name !== 'no-terminal') return { subject, state: 'works', detail: 'Programs run on a pseudo-terminal.' };
  let fix = driver.libc ? 'Make /dev/ptmx available.' : 'Install again without --omit=optional, to get koffi.';
  if (process.platform === 'win32') fix = 'Use WSL 2.';
  return { subject, state: 'limited', detail: `Pipes stand in, on which a program may hold its prompts back. ${fix}` };
}

async function waiting(host: Host): Promise<Diagnosis> {
  const subject = 'waiting';
  const input = { io: 'terminal', typist: typistOf(['7'], TRIAL_HINTS), end: 'exit', patient: true } as const;
  const command = [process.execPath, '-e', ASK_AND_ANSWER];
  const run = await host.run({ ...toolRequest(command, []), input, limits: DEFAULT_LIMITS });
  if (run.transcript !== '? 7\ngot 7\n') {
    const advice =
      host.driver.name === 'no-terminal' ? 'Try again when the machine is less busy.' : 'Try --driver no-terminal.';
    const cause =
      run.ending.kind === 'error'
        ? run.ending.reason
        : `A trial dialogue came out as ${JSON.stringify(run.transcript)}. ${advice}`;
    return { subject, state: 'broken', detail: cause };
  }
  if (!run.guessed) {
    return { subject, state: 'works', detail: 'The kernel says exactly when a program waits for input.' };
  }
  return {
    subject,
    state: 'limited',
    detail:
      'Python says when it waits. For other programs it is guessed from pauses, and checked. It is exact on Linux (x86-64 or arm64) with a terminal and /proc.',
  };
}

async function examineSpec(host: Host, label: string): Promise<Diagnosis[]> {
  const diagnoses: Diagnosis[] = [];
  let subject = 'spec';
  try {
    const spec = loadSpec(label);
    const doubt = unaskedScript(spec)?.doubt;
    diagnoses.push({ subject, state: doubt ? 'limited' : 'works', detail: doubt ?? `${spec.label} is valid.` });
    subject = 'interpreter';
    if (!spec.submission) {
      if (spec.program !== undefined) await trustedProgram(spec, host, undefined);
      return diagnoses;
    }
    const grader = await prepareGrader(spec, host, 'auto');
    for (const [name, version] of Object.entries(grader.interpreters)) {
      const path = grader.confinement.toolchain.programs[name];
      diagnoses.push({ subject: name, state: 'works', detail: `${version} (${path})` });
    }
    subject = 'reference';
    return [...diagnoses, await reference(grader), ...(await warmStart(grader))];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [...diagnoses, { subject, state: 'broken', detail: error.message }];
  }
}

async function reference(grader: Grader): Promise<Diagnosis> {
  const { spec } = grader;
  const subject = 'reference';
  const { unlisted, notices } = await checkReference(grader);
  if (notices.length > 0) return { subject, state: 'limited', detail: notices.map(noticeText).join(' ') };
  if (unlisted.length > 0) {
    // Students may each write modules of their own, but data can only come from the teacher.
    const state = spec.solution && unlisted.every(({ name }) => isSource(name)) ? 'limited' : 'broken';
    return { subject, state, detail: unlistedInWords(spec, unlisted) };
  }
  if (spec.program ?? spec.solution) return { subject, state: 'works', detail: 'It passes its own cases.' };
  return { subject, state: 'limited', detail: 'There is none to prove the cases right. Add "solution" or "program".' };
}

/** Finding the programs has tried the sandbox's server. Python's own is tried on a script that is not there. */
async function warmStart({ host, interpreters, confinement }: Grader): Promise<Diagnosis[]> {
  if (!host.servers) return [];
  const python = Object.keys(interpreters).find(isPython);
  if (python) await host.run({ ...toolRequest([python, 'absent.py'], []), hasPlainEnv: true }, confinement.launcher);
  const [problem] = host.servers.problems.values();
  const subject = 'start';
  if (!problem) return [{ subject, state: 'works', detail: 'Runs start warm where they can.' }];
  const detail = `Runs start cold, because ${problem}. That only makes grading slower.`;
  return [{ subject, state: 'limited', detail }];
}
