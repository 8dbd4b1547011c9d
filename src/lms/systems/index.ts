import { blackboard } from './blackboard.ts';
import { canvas } from './canvas.ts';
import { d2l } from './d2l.ts';
import { git } from './git.ts';
import { gradescope } from './gradescope.ts';
import { moodle } from './moodle.ts';
import { plain } from './plain.ts';
import type { System } from './system.ts';

/** A download is tried against them in this order, so the loosest patterns come last. */
export const SYSTEMS = { gradescope, moodle, blackboard, d2l, canvas, git, plain } satisfies Record<string, System>;

export type LayoutName = keyof typeof SYSTEMS;
export const LAYOUT_NAMES = Object.keys(SYSTEMS) as LayoutName[];

/** `layout` is as results.json has it. */
export function systemOf(layout: string | undefined): System {
  return SYSTEMS[LAYOUT_NAMES.find((name) => name === layout) ?? 'plain'];
}
