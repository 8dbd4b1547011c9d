// Decides when to type, and keeps the record of what was typed where.
import { bytesOf, INTERRUPT } from '../../base/terminal/keys.ts';
import type { Place, Typed } from '../../base/transcript.ts';
import type { LimitMeter } from '../process/limits.ts';
import type { Ending, Run, TerminalInput } from '../types.ts';
import type { Capture } from './capture.ts';
import type { Channel } from './channel.ts';
import type { Waiting } from './waiting.ts';

/** How long a program must be quiet before we guess that it waits. */
export const QUIET_MS = { atPrompt: 5, usual: 200, afterTimer: 400, nearPrompt: 1000, patient: 5000 };

/** What the supervisor asks of whoever types. */
export interface Conversing {
  /** The quiet spell after which the program is taken to be waiting: 0 when it is known to be. */
  quietNeededMs(waiting: Waiting, meter: LimitMeter): number;
  /** The program waits. Gives it what comes next, or ends the run if nothing does. */
  answer(guess: boolean): Promise<Ending | undefined>;
  /** The program is gone. */
  finish(): Said;
}

export type Said = Pick<Run, 'transcript' | 'typed' | 'guessed'> & Partial<Run>;

/** It sleeps or serves, and shows no sign of coming to read its terminal. Ctrl-C reaches it all the same. */
export function isDeaf({ idleMs }: LimitMeter, { patient }: TerminalInput): boolean {
  return idleMs >= (patient ? QUIET_MS.patient : QUIET_MS.nearPrompt);
}

export class Conversation implements Conversing {
  private readonly typed: Typed[] = [];
  private endOfInput: Place | undefined;
  private guessed = false;
  private readonly keyByKey: number[] = [];
  private pressed = 0;
  private readonly input: TerminalInput;
  private readonly channel: Channel;
  private readonly capture: Capture;
  /** A closed pipe stays closed, whereas a terminal can be read again after ^D. */
  private readonly canWaitAgain: boolean;
  private diverged = false;
  private isWide = false;
  private checkedAtBytes = -1;

  constructor(input: TerminalInput, channel: Channel, capture: Capture, canWaitAgain: boolean) {
    this.input = input;
    this.channel = channel;
    this.capture = capture;
    this.canWaitAgain = canWaitAgain;
  }

  quietNeededMs(waiting: Waiting, meter: LimitMeter): number {
    if (waiting.answer === 'yes') return 0;
    if (this.nextKey() === INTERRUPT && isDeaf(meter, this.input)) {
      this.guessed = true;
      return 0;
    }
    if (waiting.answer === 'no' || (this.endOfInput && !this.canWaitAgain)) return Infinity;
    if (meter.quietMs < QUIET_MS.atPrompt) return QUIET_MS.usual;
    // A prompt that was typed at already is no sign that the next input is wanted.
    const screen = this.capture.screen();
    const fresh = screen.place.line > (this.typed.at(-1)?.line ?? 0);
    const match = fresh
      ? this.input.typist.hints?.promptMatch(this.typed.length, screen.prompt, screen.place.line)
      : undefined;
    if (match) {
      return match === 'alike' && this.input.patient && !this.hasDiverged() ? QUIET_MS.nearPrompt : QUIET_MS.atPrompt;
    }
    const usualMs = waiting.answer === 'soon' ? Math.max(QUIET_MS.afterTimer, waiting.timerMs + 100) : QUIET_MS.usual;
    return this.input.patient && meter.quietMs >= usualMs && !this.hasDiverged()
      ? Math.max(usualMs, QUIET_MS.patient)
      : usualMs;
  }

  async answer(guess: boolean): Promise<Ending | undefined> {
    this.guessed ||= guess;
    if (this.channel.typeMore()) return undefined;
    if (this.endOfInput) return { kind: 'waiting' };
    const key = this.nextKey();
    if (key !== undefined) {
      this.pressed++;
      this.channel.press?.(bytesOf(key) ?? '');
      return undefined;
    }
    const screen = this.capture.screen();
    if (this.askForWholePrompt(screen.prompt)) return undefined;
    const text = await this.input.typist.next(
      this.typed.length,
      () => screen.text,
      () => this.channel.isSecret(),
    );
    if (text !== undefined) {
      if (!this.channel.isLineMode()) {
        this.keyByKey.push(this.typed.length);
        screen.expectEcho(text);
      }
      this.typed.push({ ...screen.place, text });
      this.channel.type(text);
      return undefined;
    }
    if (this.input.end === 'waiting') return { kind: 'waiting' };
    this.endOfInput = screen.place;
    this.channel.endInput();
    return undefined;
  }

  finish(): Said {
    const { typed, endOfInput, guessed, keyByKey } = this;
    const played = this.input.script && { done: typed.length + this.pressed, screens: [] };
    return { transcript: this.capture.finish(), typed, endOfInput, guessed, keyByKey, played };
  }

  private nextKey(): string | undefined {
    const action = this.input.script?.[this.typed.length + this.pressed];
    return action && 'key' in action ? action.key : undefined;
  }

  /** Readline shows only the end of a long prompt, after a `<`. It draws the whole when the window grows. */
  private askForWholePrompt(prompt: string): boolean {
    const wasWide = this.isWide;
    this.isWide = !wasWide && prompt.startsWith('<') && !this.channel.isLineMode();
    if (this.isWide !== wasWide) this.channel.setWide?.(this.isWide);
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
