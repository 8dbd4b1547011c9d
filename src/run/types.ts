// What goes into one run of a program, and what comes out.
import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { type Limits, TOOL_LIMITS } from '../base/limits.ts';
import type { TerminalSize } from '../base/terminal/size.ts';
import type { Dialogue, Place } from '../base/text/transcript.ts';
import type { Workspace } from './workspace.ts';

export type Sandbox = 'bubblewrap' | 'landlock' | 'none';

/** Whoever gives the program its input: a list of lines, a person, a search. */
export interface Typist {
  /** The line to type, now that the program waits, or undefined when there are no more. */
  next(
    index: number,
    transcript: () => string,
    isSecret?: () => boolean,
  ): string | undefined | Promise<string | undefined>;
  /** All that `next` will give, if that is known. */
  lines?: readonly string[];
  /** Consulted only where waiting has to be guessed. */
  hints?: Hints | undefined;
  /** What is typed stands in the transcript, even where the terminal would hide it. */
  showsSecrets?: boolean;
  /** Asked when there are no more lines: whether the program is then to be stopped, and not sent ^D. */
  stops?(): boolean;
  /** Whether Ctrl-C is due, now that the program waits. With no transcript, it is only idle. */
  interrupts?(transcript?: () => string): boolean;
  /** Sees the output as it comes, before escape codes are applied. */
  watch?(output: string): void;
}

export interface Hints {
  /**
   * Whether the text before the cursor, on this line, is the prompt for this input. `whole`: a correct program can have
   * nothing to add. `alike`: it looks like the prompt, but the rest of it, such as a space, may be yet to come.
   * `bare`: there is none, and none is expected. `due`: what is expected has not begun, or is half printed.
   */
  promptMatch(index: number, prompt: string, line: number): 'whole' | 'alike' | 'bare' | 'due' | undefined;
  /** The run has failed already, so patience is wasted on it. */
  hasDiverged(dialogue: Dialogue): boolean;
}

/** A pipe's `text` is verbatim, and so may hold any bytes. */
export type Input = TerminalInput | { io: 'pipe'; text: string };

export interface TerminalInput {
  io: 'terminal';
  typist: Typist;
  end: 'exit' | 'waiting';
  patient?: boolean;
  pace?: Pace | undefined;
  /** The lines with the keys and screens between them, where there are any. */
  script?: readonly Action[] | undefined;
  /** A whole terminal is emulated, on which `script` or `person` says what to send. */
  emulated?: { size: TerminalSize; hasStyles: boolean } | undefined;
  /** Asked whenever the program waits. `end` sends ^D, `stop` does not, and undefined means that nothing is pressed yet. */
  person?(view: View): Promise<Action | 'end' | 'stop' | undefined>;
}

export type Action = { line: string } | { key: string } | Look;

export interface Look {
  /** If not, a program that may still be busy is given time. */
  fits(screen: string): boolean;
  /** The run has failed for good, and need not go on. */
  isFatal(screen: string): boolean;
}

/** For a run whose guesses will be checked: `hasty`, or the `pausesMs` of the run that this one checks. */
export type Pace = 'hasty' | readonly number[];

export interface View {
  screen: string;
  /** With the scrollback. */
  text(): string;
  /** All that the program has printed, with its escape codes. */
  output: string;
  isLineMode: boolean;
  isSecret: boolean;
  /** The program may draw more without a key. */
  mayChange: boolean;
}

export interface GivenFile extends NamedFile {
  /** It may be a folder or a link too, and keeps its mode. Never for a submission. */
  exact?: boolean;
}

export interface RunRequest<Left = unknown> {
  command: Command;
  env: Record<string, string>;
  /** `env` is all ours. Python reads none of it while it starts, but for a PYTHONPATH that holds only our hooks. */
  hasPlainEnv?: boolean | undefined;
  /** It is a hidden case's. */
  isHidden?: boolean | undefined;
  /** Variables that the user's own command does not inherit. */
  unset?: readonly string[] | undefined;
  input: Input;
  limits: Limits;
  /** A folder to run in as it is, or the files to put in a fresh one. */
  folder: string | GivenFile[];
  /** The files to put in a submission's fresh HOME. */
  home?: NamedFile[];
  /** The folder, named in `env`, of a start-up hook through which the program announces its reads. */
  hook?: string | undefined;
  /** It is not to be a light run. */
  isOrdinary?: boolean;
  /** Its HOME has the toolchains of the user's own. */
  keepsTools?: boolean;
  /** A step that finds the project's programs by their bare names, before any that are installed. */
  findsOwnPrograms?: boolean;
  /** A step that runs as a line of a script does: `$?` begins at 0, and stderr joins stdout. */
  asScript?: { linesBefore: number } | undefined;
  /** Shares the fresh folder, HOME and a shell with other runs. Only the first of them is given any files. */
  workspace?: Workspace | undefined;
  /** Reads what the program left in its fresh folder, before the folder goes. The run has the result as `left`. */
  collect?: ((folder: string) => Left) | undefined;
}

export type Ending =
  | { kind: 'exited'; status: number }
  /** A shell or sandbox reports signal n as status 128 + n. It is given without them too, so that they change no verdict. */
  | { kind: 'signalled'; signal: string; status?: number }
  | { kind: 'waiting' }
  /** On Windows the time on the processor may not have been measured, so a loop cannot be told from a sleep. */
  | { kind: 'timed-out'; clock: 'cpu' | 'wall'; cpuUnknown?: true }
  /** `of: 'drawing'` is output that is short, but would take a terminal too long to draw. */
  | { kind: 'too-much-output'; of?: 'drawing' }
  | { kind: 'out-of-memory' }
  | Failure;

/** Our fault or the host's. It says nothing about the program. */
export interface Failure {
  kind: 'error';
  /** For a person to read, and never for code. */
  reason: string;
  /** The system's, such as `EMFILE`, or `BUSY` where a run was kept from the processor. */
  code?: string | undefined;
  /** What was printed by the programs that should have started it, such as bubblewrap. */
  printed?: string | undefined;
}

export interface Run extends Dialogue {
  ending: Ending;
  /** With `io: pipe`, where it is apart from the transcript. */
  stderr?: string;
  /** With `io: pipe`: both streams byte for byte, as base/text/verbatim.ts holds bytes. */
  verbatim?: { stdout: string; stderr: string };
  /** Where the program waited after the last input, and was sent ^D. */
  endOfInput?: Place | undefined;
  /** On an emulated terminal, where later output may erase it: the transcript as it was then. */
  beforeEnd?: string | undefined;
  played?: Played | undefined;
  /** The last input that was typed is still in the terminal. */
  lastUnread?: boolean;
  /** Some input was typed on a guess that the program waited. */
  guessed: boolean;
  /** Each guess was made at the very prompt that was expected, where no patience would have changed it. */
  onlyAtPrompts?: boolean | undefined;
  /** For each answer, the longest silence from there on. Not where the kernel had a say in a guess. */
  pausesMs?: number[] | undefined;
  /** There was no terminal, so the echo is ours, and the program may have held its output back. */
  echoedByUs?: boolean;
  /** The share of the time on the clock in which the program was neither running nor asleep, but kept waiting. */
  heldUp?: number;
  wallMs?: number;
  /** It is a step, and ended the shell that it shared, as `exit` does. */
  endsShell?: true;
  /** The indexes of the inputs for which the program had turned the terminal's line editing off. */
  keyByKey?: number[] | undefined;
}

/** A file that a run has left, or should have. `problem` completes "it …". */
export type Unusable = { problem: string };

export const ABSENT: Unusable = { problem: 'is not there' };

export interface Played {
  /** How many actions of the script were carried out. */
  done: number;
  /** What was shown at each look. */
  screens: string[];
  /** Where the last key was pressed, unless the terminal is emulated. */
  lastKeyAt?: Place | undefined;
  /** For a `person`: all that was printed, and all that had been when ^D was sent. */
  output?: string;
  outputBeforeEnd?: string | undefined;
}

export function typistOf(lines: readonly string[], hints?: Hints): Typist {
  return { next: (index) => lines[index], lines, hints };
}

/** For a build, a linter or a probe of ours, which is given no input. */
export function toolRequest(command: Command, folder: NamedFile[]): RunRequest {
  return { command, env: {}, input: { io: 'pipe', text: '' }, limits: TOOL_LIMITS, folder };
}

/** Pipes can stand in for a terminal only where whole lines are typed. */
export function needsTerminal(input: Input): boolean {
  return input.io === 'terminal' && (input.emulated !== undefined || input.script !== undefined);
}

export function failedRun(reason: string, facts?: Pick<Failure, 'code' | 'printed'>): Run {
  return { transcript: '', typed: [], ending: { kind: 'error', reason, ...facts }, guessed: false };
}

export function isSuccess(ending: Ending | undefined): boolean {
  return ending?.kind === 'exited' && ending.status === 0;
}
