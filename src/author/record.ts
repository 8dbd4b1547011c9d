// `nim record`: a person uses the program, a line at a time, through the very driver that will replay it.
import { cutAt, UNTYPABLE } from '../base/transcript.ts';
import { UserError } from '../base/user-error.ts';
import { asText } from '../compare/options.ts';
import { revise } from '../compare/revise.ts';
import { judge } from '../judge/judge.ts';
import { CRASH_REPORT } from '../judge/kinds/dialogue.ts';
import type { Program } from '../replay/program.ts';
import type { Typist } from '../run/types.ts';
import type { NewCase } from '../spec/edit/save.ts';
import type { Case } from '../spec/types.ts';
import { movesOverScreen, NOT_LINE_BASED, needsScreen } from './full-screen.ts';

export interface Person {
  /** Undefined after Ctrl-D. A secret must not be shown as it is typed. */
  readLine(isSecret: boolean): Promise<string | undefined>;
  show(output: string): void;
  /** Their own terminal has shown what they typed. */
  echoes: boolean;
}

const OUT_OF_SCOPE = `${NOT_LINE_BASED} Nothing was saved.`;

/** `base` has the keys that the new case starts from. */
export async function recordCase(base: Case, program: Program, person: Person): Promise<NewCase> {
  let refusal: string | undefined;
  let echo = '';
  /** What follows Ctrl-D is shown only if the program takes that well. */
  let held: string | undefined;
  const typist: Typist = {
    async next(_index, _transcript, isSecret) {
      const hides = isSecret?.() ?? false;
      const line = refusal ? undefined : await person.readLine(hides);
      if (line !== undefined && UNTYPABLE.test(line)) {
        refusal = `An arrow key or control key was typed. ${OUT_OF_SCOPE}`;
      }
      if (line === undefined || refusal) held = '';
      echo = person.echoes && !hides ? `${line}\n` : '';
      return refusal ? undefined : line;
    },
    watch(output) {
      if (movesOverScreen(output)) refusal ??= OUT_OF_SCOPE;
      let at = 0;
      for (; echo !== '' && at < output.length; at++) {
        if (output[at] === echo[0]) echo = echo.slice(1);
        else if (output[at] !== '\r') break;
      }
      if (at < output.length) echo = '';
      if (held !== undefined) held += output;
      else if (!refusal) person.show(output.slice(at));
    },
  };
  const run = await program(base, { io: 'terminal', typist, end: 'exit' });
  if (refusal) throw new UserError(refusal);
  if ('verdict' in run) throw new UserError(`${run.message}\n${run.log ?? ''}`.trim());
  if (needsScreen(run)) throw new UserError(OUT_OF_SCOPE);

  const { ending, endOfInput } = run;
  const input = run.typed.map(({ text }) => text);
  const stoppedMidway = endOfInput && !(ending.kind === 'exited' && ending.status === 0);
  const transcript = stoppedMidway ? cutAt(run.transcript, endOfInput) : run.transcript;
  if (!stoppedMidway) person.show(held ?? '');
  if (!stoppedMidway && (ending.kind !== 'exited' || (ending.status !== 0 && CRASH_REPORT.test(transcript)))) {
    throw new UserError(`${judge({ ...base, input, exit: 0, end: 'exit' }, run).message} Nothing was saved.`);
  }
  const [end, exit] = stoppedMidway || ending.kind !== 'exited' ? ['waiting', base.exit] : ['exit', ending.status];
  return {
    name: base.name,
    args: base.args.length > 0 ? base.args : undefined,
    input: input.length > 0 ? input : undefined,
    io: base.io === 'terminal' ? undefined : 'terminal',
    end: end === base.end ? undefined : end,
    exit: exit === base.exit || base.exit === 'any' ? undefined : exit,
    compare: base.compare.bytes === 'exact' && Object.keys(base.writes).length === 0 ? { bytes: 'text' } : undefined,
    expect: revise('', { ...run, transcript }, asText(base.compare)),
  };
}
