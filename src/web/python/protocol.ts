// What the page and its Python say to each other.
import type { Limits } from '../../base/limits.ts';
import type { Ending } from '../../run/types.ts';

/** Name → content. A folder's name ends in `/`. */
export type Files = Map<string, Uint8Array>;

/** A worker's first message. */
export interface Runtime {
  wasm: WebAssembly.Module;
  library: Uint8Array<ArrayBuffer>;
  /** The memory of an interpreter that has just started. The first worker makes it. */
  snapshot?: Uint8Array;
  /** The modules of the library that earlier runs have compiled. */
  compiled: Files;
}

/** One start of Python. */
export interface Job {
  /** The words after `python3`. */
  args: string[];
  env: Record<string, string>;
  /** The folder that holds `work` and `home`. `files` are named from there. */
  root: string;
  files: Files;
  /** What a pipe holds, or what a terminal's reads get in turn. `null` is ^D. */
  input: Uint8Array | (string | null)[];
  limits: Limits;
  /** All its chance comes from this, so that a job can be run again with one more answer. */
  seed: number;
  keepsFiles: boolean;
}

/** What a program has asked for, and a browser's Python does not have. */
export type Lack =
  { kind: 'module' | 'function'; name: string } | { kind: 'processes' | 'threads' | 'network' | 'stack' | 'width' };

export type Happening =
  | { kind: 'stdout' | 'stderr'; bytes: Uint8Array }
  | { kind: 'typed'; text: string | null; isSecret: boolean }
  | { kind: 'lack'; lack: Lack }
  | { kind: 'compiled'; name: string; bytes: Uint8Array };

export interface End {
  ending: Ending;
  files?: Files | undefined;
  /** The program could not be unwound, so its worker must be ended. */
  isStuck?: boolean;
}

export interface Report {
  /** With the first worker's readiness. */
  snapshot?: Uint8Array;
  isReady?: true;
  happenings?: Happening[];
  end?: End;
  failure?: string;
}

/** A browser's worker, or Node's. */
export interface Thread {
  send(message: Runtime | Job): void;
  end(): void;
}

export type StartThread = (hear: (report: Report) => void) => Thread;
