// What works on this machine, found by trying it.

import { isPython } from '../base/command.ts';
import { DEFAULT_LIMITS } from '../base/limits.ts';
import { UserError } from '../base/user-error.ts';
import { type Grader, prepareGrader } from '../grade/grader.ts';
import { checkReference } from '../grade/reference/check.ts';
import { unlistedInWords } from '../grade/reference/failures.ts';
import { trustedProgram } from '../grade/reference/program.ts';
import { unaskedScript } from '../grade/sanity-checks.ts';
import { isSource } from '../languages/uses.ts';
import { noticeText } from '../notices/notice.ts';
import type { Host } from '../run/host.ts';
import { NoSandbox } from '../run/sandbox/refusal.ts';
import { confine } from '../run/sandbox/setup.ts';
import type { Sandbox } from '../run/types.ts';
import { type Hints, toolRequest, typistOf } from '../run/types.ts';
import { refuseUngradable } from '../spec/gradable.ts';
import { loadSpec } from '../spec/load.ts';
import { hasReference } from '../spec/types.ts';

/** `limited`: there is a fallback. `broken`: the job cannot be done. Unless it works, the detail gives the fix. */
type Diagnosis = [state: 'works' | 'limited' | 'broken', detail: string];

const ASK_AND_ANSWER =
  'process.stdout.write("? "); process.stdin.once("data", (line) => { console.log("got " + String(line).trim()); process.exit(); })';

/** With these a driver that guesses waits for the prompt, however slowly Node starts. */
const TRIAL_HINTS: Hints = {
  promptMatch: (index, prompt) => (index === 0 && prompt === '? ' ? 'whole' : undefined),
  hasDiverged: () => false,
};

type Examined = [subject: string, diagnosis: Diagnosis][];

export async function examine(host: Host, specLabel: string | undefined): Promise<Examined> {
  const [choice, sandbox] = await trySandbox(host);
  const found = Object.entries({ terminal: terminal(host), waiting: await waiting(host), sandbox });
  if (specLabel !== undefined) await examineSpec(host, choice, specLabel, found);
  return found;
}

/** Only the teacher's own programs run here, so the rest is examined even with no sandbox. */
async function trySandbox(host: Host): Promise<[Sandbox, Diagnosis]> {
  try {
    const { sandbox } = (await confine(host, { sandbox: 'auto', commands: [], cwd: process.cwd(), secrets: [] }))
      .confinement;
    return [sandbox, ['works', `Submissions run in ${sandbox}, which stopped a trial program from getting out.`]];
  } catch (error) {
    if (!(error instanceof NoSandbox)) throw error;
    return ['none', ['limited', `${error.problem.replace('\n', ' ')} Until then, they run only if you say so.`]];
  }
}

function terminal({ driver }: Host): Diagnosis {
  if (driver.name !== 'no-terminal') return ['works', 'Programs run on a pseudo-terminal.'];
  let fix = driver.libc ? 'Make /dev/ptmx available.' : 'Install again without --omit=optional, to get koffi.';
  if (process.platform === 'win32') fix = 'Use WSL 2.';
  return ['limited', `Pipes stand in, on which a program may hold its prompts back. ${fix}`];
}

async function waiting(host: Host): Promise<Diagnosis> {
  const input = { io: 'terminal', typist: typistOf(['7'], TRIAL_HINTS), end: 'exit', patient: true } as const;
  const command = [process.execPath, '-e', ASK_AND_ANSWER];
  const run = await host.run({ ...toolRequest(command, []), input, limits: DEFAULT_LIMITS });
  if (run.transcript !== '? 7\ngot 7\n') {
    const advice =
      host.driver.name === 'no-terminal' ? 'Try again when the machine is less busy.' : 'Try --driver no-terminal.';
    if (run.ending.kind === 'error') return ['broken', run.ending.reason];
    return ['broken', `A trial dialogue came out as ${JSON.stringify(run.transcript)}. ${advice}`];
  }
  if (!run.guessed) return ['works', 'The kernel says exactly when a program waits for input.'];
  return [
    'limited',
    'Python says when it waits. For other programs it is guessed from pauses, and checked. It is exact on Linux (x86-64 or arm64) with a terminal and /proc.',
  ];
}

async function examineSpec(host: Host, sandbox: Sandbox, label: string, found: Examined): Promise<void> {
  let subject = 'spec';
  try {
    const spec = loadSpec(label);
    const doubt = unaskedScript(spec)?.doubt;
    found.push([subject, doubt ? ['limited', doubt] : ['works', `${spec.label} is valid.`]]);
    subject = 'interpreter';
    if (!spec.submission) {
      const cases = spec.cases.filter(({ skip, skipUnless }) => !skip && !skipUnless);
      if (spec.program !== undefined) await trustedProgram({ ...spec, cases }, host, undefined);
      return;
    }
    refuseUngradable(spec);
    const grader = await prepareGrader(spec, host, sandbox);
    for (const [name, version] of Object.entries(grader.interpreters)) {
      found.push([name, ['works', `${version} (${grader.confinement.toolchain.programs[name]})`]]);
    }
    subject = 'reference';
    found.push([subject, await reference(grader)]);
    if (host.servers && sandbox !== 'landlock') found.push(['start', await warmStart(grader)]);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    found.push([subject, ['broken', error.message]]);
  }
}

async function reference(grader: Grader): Promise<Diagnosis> {
  const { spec } = grader;
  const { unlisted, notices } = await checkReference(grader);
  if (notices.length > 0) return ['limited', notices.map(noticeText).join(' ')];
  if (unlisted.length > 0) {
    // Students may each write modules of their own, but data can only come from the teacher.
    const state = spec.solution && unlisted.every(({ name }) => isSource(name)) ? 'limited' : 'broken';
    return [state, unlistedInWords(spec, unlisted)];
  }
  if (hasReference(spec)) return ['works', 'It passes its own cases.'];
  return ['limited', 'There is none to prove the cases right. Add "solution" or "program".'];
}

/** Finding the programs has tried the sandbox's server. Python's own is tried on a script that is not there. */
async function warmStart({ host, interpreters, confinement }: Grader): Promise<Diagnosis> {
  const python = Object.keys(interpreters).find(isPython);
  if (python) await host.run({ ...toolRequest([python, 'absent.py'], []), hasPlainEnv: true }, confinement.launcher);
  const [problem] = host.servers?.problems.values() ?? [];
  if (!problem) return ['works', 'Runs start warm where they can.'];
  return ['limited', `Runs start cold, because ${problem}. That only makes grading slower.`];
}
