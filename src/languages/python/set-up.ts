// What Python is given before a program starts, by way of PYTHONPATH.
import { runnerFiles } from '../../base/runners.ts';
import { HARNESS_FOLDER } from '../call-adapter.ts';

export const SITE_FOLDER = `${HARNESS_FOLDER}/site`;

/** The hashes of the images that were saved of figures with nothing in them. */
export const EMPTY_FIGURES = `${SITE_FOLDER}/empty-figures`;

interface Needs {
  seed: number | undefined;
  show: readonly string[] | undefined;
  printsWhole: boolean | undefined;
  /** For a run that has one. `isExecuted`: the teacher's code may give its text to `exec`. */
  notebook?: { isExecuted: boolean } | undefined;
}

export function pythonSetUp({ seed, show, printsWhole, notebook }: Needs) {
  const keepsFigures = show !== undefined;
  const names = [
    'sitecustomize.py',
    ...(seed === undefined ? [] : ['nim_seed.py']),
    ...(keepsFigures ? ['nim_figures.py'] : []),
    ...(printsWhole ? ['nim_arrays.py'] : []),
    ...(notebook ? ['nim_start.py', 'nim_notebook.py'] : []),
  ];
  return {
    files: runnerFiles(names, SITE_FOLDER),
    env: {
      ...(seed !== undefined && { NIM_SEED: String(seed) }),
      ...(printsWhole && { NIM_WHOLE: '1' }),
      ...(notebook?.isExecuted && { NIM_EXEC: '1' }),
      ...(show?.length === 0 && { NIM_KEEPS_SAVED: '1' }),
      ...(keepsFigures && { MPLBACKEND: 'module://nim_figures' }),
    },
  };
}

/** pandas and seaborn draw with matplotlib, and need it to show what they have drawn. */
export function mayDrawFigures(source: string): boolean {
  return /^[ \t]*(?:import|from)\b.*\b(?:matplotlib|pylab)\b/m.test(source);
}

/** Where a matplotlib `show()` leaves its figures, which are counted from 1. */
export function figurePath(number: number): string {
  return `${SITE_FOLDER}/figure-${number}.png`;
}
