// What Python is given before a program starts, by way of PYTHONPATH.
import { runnerFiles } from '../../base/runners.ts';
import { HARNESS_FOLDER } from '../call-adapter.ts';

export const SITE_FOLDER = `${HARNESS_FOLDER}/site`;

export function pythonSetUp({ seed, keepsFigures }: { seed: number | undefined; keepsFigures: boolean }) {
  const names = ['sitecustomize.py', ...(keepsFigures ? ['nim_figures.py'] : [])];
  return {
    files: runnerFiles(names, SITE_FOLDER),
    env: {
      ...(seed !== undefined && { NIM_SEED: String(seed) }),
      ...(keepsFigures && { MPLBACKEND: 'module://nim_figures' }),
    },
  };
}

/** Where a matplotlib `show()` leaves its figures, which are counted from 1. */
export function figurePath(number: number): string {
  return `${SITE_FOLDER}/figure-${number}.png`;
}
