import type { Machine } from '../base/machine.ts';
import { linesOf, type Typed } from '../base/text/transcript.ts';
import { Screen } from './terminal/screen.ts';
import type { Input, Run } from './types.ts';

/** Runs a state machine in this process, and gives the transcript that a terminal or pipe would. */
export async function replayMachine(machine: Machine, input: Input): Promise<Run> {
  const screen = new Screen();
  const typed: Typed[] = [];
  const piped = input.io === 'pipe' ? linesOf(input.text) : [];
  const show = (output: string) => {
    screen.write(output);
    if (input.io === 'terminal') input.typist.watch?.(output);
  };
  let step = machine.start();
  show(step.output);
  for (let index = 0; step.state !== undefined; index++) {
    const text = input.io === 'pipe' ? piped[index] : await input.typist.next(index, () => screen.text);
    if (text === undefined) break;
    if (input.io === 'terminal') {
      typed.push({ ...screen.place, text });
      show(`${text}\n`);
    }
    step = machine.answer(step.state, text);
    show(step.output);
  }
  const run: Run = { transcript: screen.text, typed, ending: { kind: 'exited', status: 0 }, guessed: false };
  if (input.io === 'pipe') return { ...run, stderr: '' };
  if (step.state === undefined) return run;
  // At the end of its input a machine simply stops.
  return input.end === 'waiting' ? { ...run, ending: { kind: 'waiting' } } : { ...run, endOfInput: screen.place };
}
