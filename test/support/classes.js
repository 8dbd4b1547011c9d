import { DOUBLER, folder, grade } from './nim.js';

/** The same files, in the folder `class`. */
export const inClass = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`class/${name}`, content]));

/** A folder with a spec and a class, from student id → the source of main.sh. */
export const classOf = (sources, spec = DOUBLER.spec) =>
  folder({
    'spec.yaml': spec,
    ...Object.fromEntries(Object.entries(sources).map(([id, source]) => [`class/${id}/main.sh`, source])),
  });

/** Student id → score, from what `grade` gives. */
export const scores = ({ results }) =>
  Object.fromEntries(results.results.map(({ submission, score }) => [submission.id, score]));

/** Grades a class of these files, with no sandbox. */
export const graded = (spec, work) => grade(folder({ 'spec.yaml': spec, ...inClass(work) }), ['--sandbox', 'none']);
