// `nim record`: a person uses the program through the very driver that will replay it.
import { END_OF_INPUT, INTERRUPT, keyOf, type Sent } from '../../base/terminal/keys.ts';
import { sizeAsWritten, type TerminalSize } from '../../base/terminal/size.ts';
import { cutAt } from '../../base/text/transcript.ts';
import { UserError } from '../../base/user-error.ts';
import { asText } from '../../compare/options.ts';
import { revise } from '../../compare/revise.ts';
import { judge } from '../../judge/judge.ts';
import type { CaseRun } from '../../judge/outcome.ts';
import { showsFailure } from '../../languages/failures.ts';
import type { Program } from '../../replay/program.ts';
import { type Input, isSuccess, type TerminalInput, type Typist, typistOf } from '../../run/types.ts';
import type { NewCase } from '../../spec/edit/save.ts';
import { type Case, isScreen } from '../../spec/types.ts';
import { movesOverScreen, needsScreen } from '../full-screen.ts';
import { asLines } from './as-lines.ts';
import type { Person } from './person.ts';
import { type Moment, needsStyles, scriptOf, unstyled } from './script.ts';

/** Ends a case where Ctrl-D is the program's own key, as it ends a session of telnet. */
export const STOP_KEY = 'Ctrl-]';

// A program with a timer may draw at any moment. One with none, only after a timer that is too long to count.
const LOOK_AGAIN_MS = { soon: 30, idle: 6000 };
// A screen that never rests is using up its time while the person thinks.
const SESSION_MS = 3_600_000;

/**
 * The forms in which what the person did can be saved, the plainest first. `base` has the keys that the new case starts
 * from. `size` is undefined where no terminal can be emulated.
 */
export async function recordCase(
  base: Case,
  program: Program,
  person: Person,
  size: TerminalSize | undefined,
): Promise<NewCase[]> {
  if (size && (person.keyboard.isTerminal || base.terminal)) return recordKeys(base, program, person, size);
  const run = await recordLines(base, program, person);
  if (run) {
    const { transcript, endOfInput } = run;
    if (!stoppedMidway(run)) person.showHeld();
    return [caseOf(base, run, stoppedMidway(run) && endOfInput ? cutAt(transcript, endOfInput) : transcript)];
  }
  if (!size) {
    throw new UserError(
      'Single keys and the full screen need a terminal, and there is none here. Record on Linux, macOS or WSL. Nothing was saved.',
    );
  }
  person.startAgain();
  return recordKeys(base, program, person, size);
}

/** Undefined if the program, or what was typed, is not a matter of whole lines. */
async function recordLines(base: Case, program: Program, person: Person): Promise<CaseRun | undefined> {
  let isFullScreen = false;
  const typist: Typist = {
    next: (_index, _transcript, isSecret) => (isFullScreen ? undefined : person.readLine(isSecret?.() ?? false)),
    watch(output) {
      isFullScreen ||= movesOverScreen(output);
      if (!isFullScreen) person.show(output);
    },
  };
  const run = await start(base, program, { io: 'terminal', typist, end: 'exit' });
  return isFullScreen || person.hasTypedControl || needsScreen(run) ? undefined : run;
}

async function recordKeys(base: Case, program: Program, person: Person, size: TerminalSize): Promise<NewCase[]> {
  const moments: Moment[] = [];
  const ask: TerminalInput['person'] = async (view) => {
    const note = (sent: Sent) =>
      moments.push({ sent, screen: view.screen, output: view.output, text: view.isLineMode ? '' : view.text() });
    if (view.isLineMode) {
      const line = await person.readLine(view.isSecret);
      if (line === undefined) return person.hasTypedControl ? 'stop' : 'end';
      note(line);
      return { line };
    }
    const press = await person.keyboard.readPress(view.mayChange ? LOOK_AGAIN_MS.soon : LOOK_AGAIN_MS.idle);
    if (press === 'none') return undefined;
    if (press === 'end' || press.key === STOP_KEY) return 'stop';
    // A line editor takes keys one by one, but to the person it is a prompt like any other.
    if ([INTERRUPT, END_OF_INPUT].includes(press.key) && !base.terminal && asLines(moments, view.output)) {
      if (press.key === INTERRUPT) return person.keyboard.interrupt();
      person.hold();
      return 'end';
    }
    note(press);
    return press;
  };
  const run = await start({ ...base, limits: { ...base.limits, wallMs: SESSION_MS } }, program, {
    io: 'terminal',
    typist: { ...typistOf([]), watch: (output) => person.show(output) },
    end: 'exit',
    emulated: { size, hasStyles: true },
    person: ask,
  });
  if (person.hasTypedControl) {
    throw new UserError(
      'An arrow key or control key was typed where the program reads a whole line. Nothing was saved.',
    );
  }
  const onScreen = screenCase(base, run, moments, size);
  if (!stoppedMidway(run)) person.showHeld();
  const output = run.played?.output ?? '';
  const dialogue =
    !base.terminal && asLines(moments, stoppedMidway(run) ? (run.played?.outputBeforeEnd ?? output) : output);
  return dialogue ? [caseOf(base, { ...run, ...dialogue }, dialogue.transcript), onScreen] : [onScreen];
}

async function start(base: Case, program: Program, input: Input): Promise<CaseRun> {
  const run = await program({ ...base, judge: undefined }, input);
  if ('verdict' in run) throw new UserError(`${run.message}\n${run.log ?? ''}`.trim());
  return run;
}

function screenCase(base: Case, run: CaseRun, moments: Moment[], size: TerminalSize): NewCase {
  const hasStyles = base.compare.styles === 'exact' || needsStyles(moments);
  const shown = (text: string) => (hasStyles ? text : unstyled(text));
  const input = scriptOf(moments, (screen) => expectedText(base, shown(screen)));
  const isInterrupted = keyOf(moments.at(-1)?.sent) === INTERRUPT;
  const text = shown((stoppedMidway(run) && run.beforeEnd) || run.transcript);
  const { name, args, compare, expect, ...others } = caseOf(base, run, text, isInterrupted);
  const options = { ...Object(compare), ...(hasStyles && base.compare.styles !== 'exact' && { styles: 'exact' }) };
  const hasScreens = input.some(isScreen);
  return {
    name,
    args,
    terminal: base.terminal ? undefined : sizeAsWritten(size),
    compare: Object.keys(options).length > 0 ? options : undefined,
    ...others,
    input: input.length > 0 ? input : undefined,
    expect: expect === '' && hasScreens ? undefined : expect,
  };
}

/** Throws if the run is not fit to keep. After Ctrl-C, a traceback or death by that signal is no crash. */
function caseOf(base: Case, run: CaseRun, transcript: string, isInterrupted = false): NewCase {
  const { ending } = run;
  const input = run.typed.map(({ text }) => text);
  const isWaiting = stoppedMidway(run);
  const signal = isInterrupted && ending.kind === 'signalled' ? ending.signal : undefined;
  const hasCrashed =
    ending.kind !== 'exited' || (ending.status !== 0 && !isInterrupted && showsFailure('crashReport', transcript));
  if (!isWaiting && !signal && hasCrashed) {
    throw new UserError(
      `${judge({ ...base, input, terminal: undefined, exit: 0, end: 'exit' }, run).message} Nothing was saved.`,
    );
  }
  const end = isWaiting ? 'waiting' : 'exit';
  const exit = !isWaiting && ending.kind === 'exited' ? ending.status : base.exit;
  return {
    name: base.name,
    args: base.args.length > 0 ? base.args : undefined,
    input: input.length > 0 ? input : undefined,
    io: base.io === 'terminal' ? undefined : 'terminal',
    end: end === base.end ? undefined : end,
    exit: exit === base.exit || base.exit === 'any' ? undefined : exit,
    signal,
    compare: base.compare.bytes === 'exact' && Object.keys(base.writes).length === 0 ? { bytes: 'text' } : undefined,
    expect: expectedText(base, transcript),
  };
}

function expectedText({ compare }: Case, transcript: string): string {
  return revise('', { transcript, typed: [] }, { ...asText(compare), prompts: 'exact' });
}

/** The person stopped at a prompt, and the program did not take that for its cue to end. */
function stoppedMidway({ ending, endOfInput }: CaseRun): boolean {
  return ending.kind === 'waiting' || (endOfInput !== undefined && !isSuccess(ending));
}
