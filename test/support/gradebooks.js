import { openToFill } from '../../src/lms/gradebook/fill.ts';

/** The report on one column, with the file that comes of it. */
export function fillGradebook(path, grades, options) {
  const { fill, bytes } = openToFill(path, options.out);
  return { ...fill(grades, options), bytes: bytes() };
}
