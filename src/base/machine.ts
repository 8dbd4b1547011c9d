/** A console program as a pure state machine, which can be replayed with no process. */
export interface Machine<State = unknown> {
  start(): Step<State>;
  answer(state: State, line: string): Step<State>;
}

export interface Step<State = unknown> {
  output: string;
  /** Undefined once the program has ended; otherwise it waits for a line. */
  state: State | undefined;
}
