// What `nim explore` found. It is printed as JSON, so docs/explore.md describes it for users.
import type { CaseResult } from '../results/types.ts';
import type { Sandbox } from '../run/types.ts';

export interface Exploration {
  format: 1;
  spec: string;
  seed: number;
  /** Dialogues tried on the program, or on each student in whom nothing was found. */
  runs: number;
  /** Dialogues that were cut short because the reference itself failed. */
  leftOut: number;
  /** The shortest of them. */
  leftOutInput?: string[] | undefined;
  sandbox: Sandbox;
  warnings: string[];
  /** The largest group first. */
  faults: Fault[];
  /** Only for a class. */
  students?: ExploredStudent[];
}

export interface Fault {
  input: string[];
  end: 'exit' | 'waiting';
  /** What the reference shows. */
  expected: string;
  /** What the program, or the first of the students, does. */
  result: CaseResult;
  /** The ids of the students who have it. */
  students: string[];
}

export interface ExploredStudent {
  id: string;
  name: string;
  /** `fails-cases`: the spec shows already that they are wrong, so they were not explored. */
  status: 'no-difference' | 'differs' | 'fails-cases' | 'error';
  message?: string | undefined;
}
