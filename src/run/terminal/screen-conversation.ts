// A conversation on an emulated terminal: sends each key when the screen has settled, and keeps the screens asked for.
import { bytesOf, INTERRUPT, pressesOf } from '../../base/terminal/keys.ts';
import type { Place, Typed } from '../../base/text/transcript.ts';
import type { LimitMeter } from '../process/limits.ts';
import type { Action, Ending, Look, TerminalInput } from '../types.ts';
import type { Capture } from './capture.ts';
import { isDeaf, QUIET_MS, type Said } from './conversation.ts';
import type { Emulator } from './emulator.ts';
import type { Terminal } from './pty.ts';
import { Settling } from './settling.ts';
import type { Waiting } from './waiting.ts';

// How long a screen may keep changing before a key is sent anyway, and before one that fits is taken as it passes.
const RESTLESS_MS = { key: 3000, screen: 1000, again: 300 };
// Neither a person nor the middle of a word can wait long for timers that never stop.
const HASTY_MS = 50;

export class ScreenConversation {
  private readonly script: Action[];
  private readonly settling = new Settling();
  private readonly typed: Typed[] = [];
  private readonly screens: string[] = [];
  private done = 0;
  /** What is left of the action that has been begun. */
  private presses: string[] = [];
  private screen = '';
  private replies = '';
  private isSure = true;
  private guessed = false;
  private hasFailed = false;
  /** A program may take Esc for the start of another key, until a timer says that it is not. */
  private last: 'key' | 'escape' | 'screen' = 'key';
  /** At the last key, its timers had not stopped; or its screen had not. */
  private isTicking = false;
  private isRestless = false;
  private endOfInput: { place: Place; text: string; output: string } | undefined;
  private lastWord: 'end' | 'stop' | undefined;
  /** Kept only for a person. */
  private output = '';

  constructor(
    private readonly input: TerminalInput,
    private readonly terminal: Terminal,
    private readonly capture: Capture,
    private readonly emulator: Emulator,
  ) {
    this.script = [...(input.script ?? [])];
  }

  quietNeededMs(seen: Waiting, meter: LimitMeter): number {
    const waiting = this.withPolling(seen);
    const hasChanged = (waiting.answer !== 'no' || !meter.busy) && this.draw();
    this.settling.see(waiting, meter.sampleMs, hasChanged);
    this.isSure = waiting.answer === 'yes';
    if (this.emulator.isOverworked) return 0;
    if (waiting.answer === 'no') return isDeaf(meter, this.input) && this.needsNoListener() ? 0 : Infinity;
    return this.replies !== '' || this.isDue() ? 0 : meter.quietMs + 1;
  }

  async answer(): Promise<Ending | undefined> {
    if (this.emulator.isOverworked) return { kind: 'too-much-output', of: 'drawing' };
    if (this.replies !== '') {
      this.terminal.press(this.replies);
      this.replies = '';
      return undefined;
    }
    if (this.terminal.typeMore()) return undefined;
    if (this.isPersonsTurn()) await this.askPerson();
    if (this.isPersonsTurn()) return undefined;
    this.guessed ||= !this.isSure;
    this.isTicking = this.settling.hasShortTimer;
    this.isRestless = !this.settling.isSettled;
    const action = this.script[this.done];
    if (action && 'fits' in action) return this.look(action);
    this.settling.restart();
    if (!action) return this.endInput();
    this.send(action);
    return undefined;
  }

  finish(): Said {
    this.capture.flush();
    this.draw();
    // Screens that are due after the last key are held against what the program left.
    for (let next = this.script[this.done]; next && 'fits' in next && !this.hasFailed; ) {
      this.look(next);
      next = this.script[this.done];
    }
    return {
      transcript: this.emulator.text(),
      typed: this.typed,
      endOfInput: this.endOfInput?.place,
      beforeEnd: this.endOfInput?.text,
      guessed: this.guessed,
      played: { done: this.done, screens: this.screens, output: this.output, outputBeforeEnd: this.endOfInput?.output },
      ...(this.emulator.isOverworked && { ending: { kind: 'too-much-output', of: 'drawing' } }),
    };
  }

  /** Says whether the screen has changed. */
  private draw(): boolean {
    const output = this.capture.take();
    if (output === '') return false;
    const before = this.screen;
    if (this.input.person) this.output += output;
    this.replies += this.emulator.write(output);
    this.screen = this.emulator.screen();
    return this.screen !== before;
  }

  /** A game may never block on its terminal, and only look for a key between two naps. */
  private withPolling(waiting: Waiting): Waiting {
    if (waiting.answer !== 'no' || waiting.napMs === undefined || this.terminal.isLineMode()) return waiting;
    return { answer: 'soon', timerMs: waiting.napMs, nextMs: waiting.napMs };
  }

  private needsNoListener(): boolean {
    const action = this.script[this.done];
    if (action && 'fits' in action) return action.fits(this.screen);
    return action !== undefined && 'key' in action && action.key === INTERRUPT;
  }

  private isDue(): boolean {
    const { settling, last } = this;
    const { patient = false } = this.input;
    const action = this.script[this.done];
    if (this.isPersonsTurn()) {
      if (this.terminal.isLineMode()) return settling.isSettled || settling.restlessMs >= RESTLESS_MS.again;
      return !settling.hasShortTimer || settling.isStillFor(HASTY_MS) || settling.restlessMs >= HASTY_MS;
    }
    const isIdle = settling.isIdle(patient ? QUIET_MS.nearPrompt : 0);
    const isSettled = last === 'escape' ? isIdle : settling.isSettled;
    const hasGoneOn = (ms: number) => settling.restlessMs >= (this.isRestless ? RESTLESS_MS.again : ms);
    if (!action) return isIdle || (last === 'screen' && this.input.end === 'waiting');
    if ('fits' in action) {
      // A screen that fits may be about to change, so it too must settle if it can.
      if (action.fits(this.screen)) return isSettled || hasGoneOn(RESTLESS_MS.screen);
      return settling.isIdle(patient ? QUIET_MS.patient : QUIET_MS.nearPrompt);
    }
    if (last === 'screen' || hasGoneOn(RESTLESS_MS.key)) return true;
    if (this.presses.length > 0) return settling.isSettled || (this.isTicking && settling.isStillFor(HASTY_MS));
    return patient || 'line' in action ? isIdle : isSettled;
  }

  private isPersonsTurn(): boolean {
    return this.input.person !== undefined && !this.lastWord && this.done === this.script.length;
  }

  private async askPerson(): Promise<void> {
    const action = await this.input.person?.({
      screen: this.screen,
      text: () => this.emulator.text(),
      output: this.output,
      isLineMode: this.terminal.isLineMode(),
      isSecret: this.terminal.isSecret(),
      mayChange: !this.isSure,
    });
    if (typeof action === 'string') this.lastWord = action;
    else if (action) this.script.push(action);
  }

  private look({ isFatal }: Look): Ending | undefined {
    this.screens.push(this.screen);
    this.hasFailed = isFatal(this.screen);
    if (this.hasFailed) return { kind: 'waiting' };
    this.done++;
    this.last = 'screen';
    return undefined;
  }

  private send(action: Exclude<Action, Look>): void {
    const { emulator, terminal } = this;
    const isBegun = this.presses.length > 0;
    const place = !isBegun && 'line' in action && emulator.place;
    if (place) this.typed.push({ ...place, text: action.line });
    this.last = 'key';
    if (!isBegun && 'line' in action && terminal.isLineMode()) {
      terminal.type(action.line);
    } else {
      if (!isBegun) this.presses = 'line' in action ? [...action.line, 'Enter'] : pressesOf(action.key);
      const bytes = bytesOf(this.presses.shift() ?? '', emulator.isApplicationMode) ?? '';
      terminal.press(bytes);
      if (bytes === '\x1b') this.last = 'escape';
    }
    if (this.presses.length === 0) this.done++;
  }

  private endInput(): Ending | undefined {
    const isHeldOpen = this.input.end === 'waiting' || this.lastWord === 'stop';
    if (this.endOfInput || isHeldOpen) return { kind: 'waiting' };
    this.endOfInput = {
      place: { line: this.emulator.place?.line ?? 1, column: 0 },
      text: this.emulator.text(),
      output: this.output,
    };
    this.last = 'key';
    this.terminal.endInput();
    return undefined;
  }
}
