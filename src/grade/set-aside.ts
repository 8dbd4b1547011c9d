// The cases that `nim test` does not run: those that are skipped, and those whose program is not installed.

import { dirname } from 'node:path';
import { type Command, commandLine } from '../base/command.ts';
import { once } from '../base/once.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { neverRan } from '../judge/outcome.ts';
import { commandProgram, type Program } from '../replay/program.ts';
import { inOrderOfNeeds, skippedWith } from '../results/needs.ts';
import type { Outcome } from '../results/types.ts';
import type { Host } from '../run/host.ts';
import { isSuccess } from '../run/types.ts';
import { BLANK_CASE } from '../spec/keys/case.ts';
import { BUILTIN } from '../spec/load.ts';
import type { Case, Spec } from '../spec/types.ts';
import { needsSource, trustedProgram } from './reference/program.ts';

export interface Runner {
  /** By the names of the cases that are not to be run. */
  setAside: ReadonlyMap<string, Outcome>;
  program: Program;
}

/** For the command, or else the spec's reference. */
export async function prepareRunner(spec: Spec, host: Host, command: Command | undefined): Promise<Runner> {
  // Cases that ask the same question share its answer.
  const ask = once((question: string) => unlessSucceeds(JSON.parse(question), spec, host));
  const skipOf = async ({ skip, skipUnless: run, env, unset, limits }: Case) =>
    skip ? neverRan('skipped', skip) : run && ask(JSON.stringify({ run, env, unset, limits }));
  const skips = new Map(await Promise.all(spec.cases.map(async (each) => [each, await skipOf(each)] as const)));

  const setAside = new Map<string, Outcome>();
  for (const each of inOrderOfNeeds(spec.cases)) {
    const need = each.needs?.find((name) => setAside.get(name)?.verdict === 'skipped');
    const outcome = skips.get(each) || (need ? skippedWith(need) : withoutProgram(each, spec, host, command));
    if (outcome) setAside.set(each.name, outcome);
  }
  const cases = spec.cases.filter(({ name }) => !setAside.has(name));
  return { setAside, program: await trustedProgram({ ...spec, cases }, host, command) };
}

type Question = Pick<Case, 'env' | 'unset' | 'limits'> & { run: Command };

/** A command that is not installed has said no. One that was stopped has said nothing. */
async function unlessSucceeds(question: Question, spec: Spec, host: Host): Promise<Outcome | undefined> {
  const probe: Case = { ...BLANK_CASE, ...question, io: 'pipe' };
  const folder = dirname(spec.file);
  const written = quote(commandLine(question.run));
  const skipped = neverRan('skipped', `It is run only where ${written} succeeds.`);
  if (whyNotFound(probe, undefined, folder, host)) return skipped;
  const run = await commandProgram(undefined, folder, [], host)(probe, { io: 'pipe', text: '' });
  const { ending } = run;
  if (ending?.kind === 'exited' || ending?.kind === 'signalled') return isSuccess(ending) ? undefined : skipped;
  const cause =
    ending?.kind === 'error' ? ending.reason : `It was stopped as ${ending?.kind}. Check it, or raise "limits".`;
  return neverRan('error', `The "skip-unless" command ${written} gave no answer. ${cause}`);
}

/** A `command` that is missing is a mistake on the command line, and no case's. */
function withoutProgram(testCase: Case, spec: Spec, host: Host, command: Command | undefined): Outcome | undefined {
  if (needsSource(testCase, spec) || (spec.solution && !command)) return undefined;
  const usual = command || String(spec.program).startsWith(BUILTIN) ? undefined : spec.program;
  const cause = whyNotFound(testCase, usual, command ? process.cwd() : dirname(spec.file), host);
  const fix = 'To skip the case where that is missing, give it "skip-unless".';
  return cause ? neverRan('error', `${cause} ${fix}`) : undefined;
}

function whyNotFound(testCase: Case, usual: Command | undefined, folder: string, host: Host): string | undefined {
  try {
    commandProgram(usual, folder, [testCase], host);
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
}
