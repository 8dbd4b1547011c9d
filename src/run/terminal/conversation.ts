// Decides when to type, and keeps the record of what was typed where.
import { bytesOf, INTERRUPT } from '../../base/terminal/keys.ts';
import type { Place, Typed } from '../../base/text/transcript.ts';
import type { Running } from '../process/child.ts';
import type { LimitMeter } from '../process/limits.ts';
import type { Ending, Hints, Pace, Run, TerminalInput } from '../types.ts';
import type { Capture } from './capture.ts';
import { Pauses } from './pauses.ts';
import type { Waiting } from './waiting.ts';

/** How long a program must be quiet before we guess that it waits. */
export const QUIET_MS = { atPrompt: 5, hasty: 15, usual: 200, afterTimer: 400, nearPrompt: 1000, patient: 5000 };

const ASKS = /[:?>=)\]]\s*$/;

export type Said = Pick<Run, 'transcript' | 'typed' | 'guessed'> & Partial<Run>;

/** It sleeps or serves, and shows no sign of coming to read its terminal. Ctrl-C reaches it all the same. */
export function isDeaf({ idleMs }: LimitMeter, { patient }: TerminalInput): boolean {
  return idleMs >= (patient ? QUIET_MS.patient : QUIET_MS.nearPrompt);
}

export class Conversation {
  private endOfInput: Place | undefined;
  private guessed = false;
  private readonly keyByKey: number[] = [];
  private pressed = 0;
  private lastKeyAt: Place | undefined;
  private isInterruptDue = false;
  private diverged = false;
  private isWide = false;
  private checkedAtBytes = -1;
  private readonly pauses = new Pauses();
  private readonly answeredPrompts = new Set<string>();
  private isAtPrompt = false;
  private onlyAtPrompts = true;
  private hasKernelsWord = false;

  constructor(
    private readonly input: TerminalInput,
    private readonly child: Running,
    private readonly capture: Capture,
    /** The program may add to it, if it takes its lines by itself. */
    private readonly typed: Typed[] = [],
  ) {}

  /** The quiet spell after which the program is taken to be waiting: 0 when it is known to be. */
  quietNeededMs(waiting: Waiting, meter: LimitMeter): number {
    this.pauses.see(this.capture);
    this.hasKernelsWord ||= waiting.answer === 'soon';
    this.isAtPrompt = false;
    if (waiting.answer === 'yes') return 0;
    if (isDeaf(meter, this.input) && this.nextKey(waiting.answer === 'no') === INTERRUPT) {
      this.isInterruptDue = true;
      this.guessed = true;
      this.onlyAtPrompts = false;
      return 0;
    }
    // A closed pipe stays closed, whereas a terminal can be read again after ^D.
    if (waiting.answer === 'no' || (this.endOfInput && !this.child.terminal)) return Infinity;
    if (meter.quietMs < QUIET_MS.atPrompt) return QUIET_MS.usual;
    const { prompt, place } = this.capture.screen();
    const { hints } = this.input.typist;
    // A prompt that was typed at already is no sign that the next input is wanted.
    const match = this.linesSinceInput() > 0 ? hints?.promptMatch(this.typed.length, prompt, place.line) : undefined;
    this.isAtPrompt = match === 'whole';
    const { pace } = this.input;
    if (pace && waiting.answer === 'unknown' && match !== 'whole' && !this.endOfInput) {
      return this.pacedMs(pace, match, meter.quietMs);
    }
    if (match === 'whole' || match === 'alike') {
      return match === 'alike' && this.input.patient && !this.hasDiverged() ? QUIET_MS.nearPrompt : QUIET_MS.atPrompt;
    }
    const usualMs = waiting.answer === 'soon' ? Math.max(QUIET_MS.afterTimer, waiting.timerMs + 100) : QUIET_MS.usual;
    return this.input.patient && meter.quietMs >= usualMs && !this.hasDiverged()
      ? Math.max(usualMs, QUIET_MS.patient)
      : usualMs;
  }

  /** The program waits. Gives it what comes next, or ends the run if nothing does. */
  async answer(guess: boolean): Promise<Ending | undefined> {
    this.guessed ||= guess;
    this.onlyAtPrompts &&= !guess || this.isAtPrompt;
    const { channel, terminal } = this.child;
    if (terminal?.typeMore()) return undefined;
    if (this.endOfInput) return { kind: 'waiting' };
    const key = this.isInterruptDue ? INTERRUPT : this.nextKey(false);
    this.isInterruptDue = false;
    if (key !== undefined) {
      this.pressed++;
      this.lastKeyAt = this.capture.screen().place;
      terminal?.press(bytesOf(key) ?? '');
      return undefined;
    }
    const screen = this.capture.screen();
    if (this.askForWholePrompt(screen.prompt)) return undefined;
    const isSecret = () => channel.isSecret();
    const text = await this.input.typist.next(this.typed.length, () => screen.text, isSecret);
    if (text !== undefined) {
      if (terminal && !terminal.isLineMode()) {
        this.keyByKey.push(this.typed.length);
        screen.expectEcho(text);
      }
      if (guess) this.answeredPrompts.add(screen.prompt);
      this.typed.push({ ...screen.place, text });
      this.pauses.answered(`${text}\r\n`);
      if (this.input.typist.showsSecrets && isSecret()) this.capture.add(Buffer.from(text));
      channel.type(text);
      return undefined;
    }
    if (this.input.end === 'waiting' || this.input.typist.stops?.()) return { kind: 'waiting' };
    this.endOfInput = screen.place;
    this.pauses.answered('');
    channel.endInput();
    return undefined;
  }

  finish(): Said {
    this.pauses.see(this.capture);
    const { typed, endOfInput, guessed, keyByKey, onlyAtPrompts } = this;
    const pausesMs = this.hasKernelsWord || this.input.script ? undefined : this.pauses.fromEachAnswerMs;
    const played = this.input.script && { done: typed.length + this.pressed, screens: [], lastKeyAt: this.lastKeyAt };
    return { transcript: this.capture.finish(), typed, endOfInput, guessed, keyByKey, played, onlyAtPrompts, pausesMs };
  }

  /** A wrong guess will be found out, so the wait can be short. */
  private pacedMs(pace: Pace, match: ReturnType<Hints['promptMatch']>, quietMs: number): number {
    const index = this.typed.length;
    const isDue = match === 'due' && quietMs >= QUIET_MS.hasty && !this.hasDiverged();
    // What is sent after the last line may end the run, and with it the evidence.
    const hasLine = index < (this.input.typist.lines?.length ?? 0);
    if (pace !== 'hasty') {
      const pauseMs = isDue ? Infinity : (pace[index] ?? pace.at(-1) ?? Infinity);
      return Math.min(QUIET_MS.patient, Math.max(2 * pauseMs, hasLine ? QUIET_MS.hasty : QUIET_MS.usual));
    }
    if (isDue) return QUIET_MS.nearPrompt;
    if (hasLine && this.asksAgain()) return QUIET_MS.atPrompt;
    const isExpected = match === 'alike' || match === 'bare';
    if (!hasLine || !(isExpected || this.seemsToAsk())) return QUIET_MS.usual;
    return Math.min(QUIET_MS.usual, (isExpected ? QUIET_MS.atPrompt : QUIET_MS.hasty) + 2 * this.pauses.gapMs);
  }

  /** It shows a prompt to which it added nothing the last time, when we waited longer. */
  private asksAgain(): boolean {
    const { prompt } = this.capture.screen();
    return prompt !== '' && this.linesSinceInput() > 0 && this.answeredPrompts.has(prompt);
  }

  /** Since the last input, it has printed something that ends as prompts do. */
  private seemsToAsk(): boolean {
    const { prompt, text } = this.capture.screen();
    return this.linesSinceInput() > (prompt === '' ? 1 : 0) && ASKS.test((prompt || text).slice(-80));
  }

  private linesSinceInput(): number {
    return this.capture.screen().place.line - (this.typed.at(-1)?.line ?? 0);
  }

  private nextKey(isOnlyIdle: boolean): string | undefined {
    const transcript = isOnlyIdle ? undefined : () => this.capture.screen().text;
    if (this.pressed === 0 && this.input.typist.interrupts?.(transcript)) return INTERRUPT;
    const action = this.input.script?.[this.typed.length + this.pressed];
    return action && 'key' in action ? action.key : undefined;
  }

  /** Readline shows only the end of a long prompt, after a `<`. It draws the whole when the window grows. */
  private askForWholePrompt(prompt: string): boolean {
    const { terminal } = this.child;
    const wasWide = this.isWide;
    this.isWide = !wasWide && prompt.startsWith('<') && terminal?.isLineMode() === false;
    if (this.isWide !== wasWide) terminal?.setWide(this.isWide);
    return this.isWide;
  }

  private hasDiverged(): boolean {
    if (!this.diverged && this.checkedAtBytes !== this.capture.bytes) {
      this.checkedAtBytes = this.capture.bytes;
      this.diverged =
        this.input.typist.hints?.hasDiverged({ transcript: this.capture.screen().text, typed: this.typed }) ?? false;
    }
    return this.diverged;
  }
}
