// What results keep of a spec: its cases, and what things are worth.

import type { Command } from '../../base/command.ts';
import type { ShownFile } from './outcome.ts';

export interface SpecRecord {
  name: string;
  file: string;
  /** Of all in the spec that can change a score. */
  hash: string;
  /** Program → its version, for those that ran submissions. */
  interpreters: Record<string, string>;
  cases: CaseRecord[];
  rubric: RubricRecord;
  /** In a student kit: the hidden cases that it leaves out. */
  withheld?: { cases: number; points: number } | undefined;
}

export interface CaseRecord {
  name: string;
  /** In the spec. */
  line: number;
  points: number;
  input: string[];
  io: 'terminal' | 'pipe';
  /** The expected transcript, patterns and all. */
  expected?: string | undefined;
  hidden: boolean;
  /** A `judge` decides it, so a student's kit lacks it. */
  judged?: true | undefined;
  hint?: string | undefined;
  /** What the reference left of the files in `show`. */
  shown?: ShownFile[] | undefined;
  /** By the names of its tests. */
  labels?: Record<string, TestLabel> | undefined;
}

/** How a test is shown on Gradescope. */
export interface TestLabel {
  title?: string | undefined;
  number?: string | undefined;
  tags?: string[] | undefined;
  visibility?: string | undefined;
}

/** What a case or check is, whatever it is called and worth. The hashes are left out where they are not known. */
export interface PartIdentity {
  name: string;
  /** Of what it asks of a program. */
  content?: string | undefined;
  /** Of all that its outcomes depend on, such as limits. */
  conditions?: string | undefined;
  /** What decisions know it by. It stays for as long as the content does. */
  version: string;
}

/** What things are worth. A spec is one. */
export interface Rubric extends RubricRecord {
  name: string;
  label: string;
}

export interface RubricRecord {
  cases: readonly CaseRubric[];
  checks: readonly CheckRubric[];
  late?: LatePolicy | undefined;
}

export interface CaseRubric {
  name: string;
  points: number;
  layoutCredit: number;
  credit?: 'whole' | 'parts' | undefined;
  partPoints?: Record<string, number> | undefined;
  extraCredit?: boolean | undefined;
  needs?: string[] | undefined;
}

export interface CheckRubric {
  name: string;
  points: number;
  penalty: number;
  manual: boolean;
  /** Its command. Results keep only whether it has one. */
  run?: Command | boolean | undefined;
}

/** A share is of what was earned. */
export type LateCost = { points: number } | { share: number };

export interface LatePolicy {
  /** ISO 8601. With none, the policy is for those whom the download marks late. */
  due?: string | undefined;
  /** The name of the class's time zone, in which days are counted and times with no offset are read. */
  zone?: string | undefined;
  penalty: LateCost;
  /** The most that the penalties add up to. */
  max?: LateCost | undefined;
  /** With none, the penalty is taken once. */
  per?: 'day' | 'hour' | undefined;
  graceMs: number;
}
