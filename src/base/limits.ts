export interface Limits {
  /** CPU time of the whole process tree, so that a busy machine does not use it up. */
  timeMs: number;
  /** The backstop for a program that sleeps. */
  wallMs: number;
  memoryBytes: number;
  outputBytes: number;
}

export const DEFAULT_LIMITS: Limits = {
  timeMs: 5_000,
  wallMs: 30_000,
  memoryBytes: 512 * 2 ** 20,
  outputBytes: 2 ** 20,
};

/** For builds, linters and our own probes, which are not what is being graded for speed. */
export const TOOL_LIMITS: Limits = {
  timeMs: 120_000,
  wallMs: 300_000,
  memoryBytes: 2 * 2 ** 30,
  outputBytes: 4 * 2 ** 20,
};
