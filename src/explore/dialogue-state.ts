// Where a dialogue stands, as far as can be told from the outside.
import { promptOf, squash } from '../base/text/transcript.ts';

export interface DialogueState {
  /** Without spaces or capitals. */
  prompt: string;
  /** The prompt with its numbers masked, so that "Value 1:" and "Value 2:" are one question. */
  question: string;
  /** What was printed since the last input, before the prompt. */
  output: string;
  /** The last telling output, and the answers given since. It outlasts an answer that is refused. */
  lastOutput: string;
  /** Stands for the program's state. Two different states may share one, so it guides and never decides. */
  context: string;
}

export interface Move {
  state: DialogueState;
  answer: string;
}

export const NUMBER = /-?\d+(?:\.\d+)?/g;

export function masked(text: string): string {
  return squash(text.slice(0, 2000)).replace(NUMBER, '#');
}

/** `printed` is all that follows the line of the last input. */
export function dialogueStateOf(printed: string, last: Move | undefined): DialogueState {
  // With nothing before the cursor, the prompt is on the line above, or there is none.
  const text = promptOf(printed).trim() === '' ? printed.trimEnd() : printed;
  const prompt = promptOf(text);
  const output = text.slice(0, text.length - prompt.length).slice(-2000);
  const question = masked(prompt);
  const isAskedAgain = last?.state.question === question;
  const told = output.trim() !== '' || !last ? output : `${last.state.lastOutput.slice(-2000)}\0${last.answer}`;
  const lastOutput = isAskedAgain ? last.state.lastOutput : told;
  const context = `${lastOutput}\0${prompt}${isAskedAgain ? `\0${output}` : ''}`;
  return { prompt: squash(prompt), question, output, lastOutput, context };
}

/** What kind of thing an answer led to. `next` is undefined if the program ended. */
export function shapeOf(next: DialogueState | undefined): string {
  return next ? masked(next.output) + next.question : 'end';
}
