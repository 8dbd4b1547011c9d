import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A zip of name → content. Content may be `[content, options]`. */
export function zip(files) {
  const archive = new ZipFile();
  for (const [name, value] of Object.entries(files)) {
    const [content, options] = Array.isArray(value) ? value : [value];
    if (name.endsWith('/')) archive.addEmptyDirectory(name);
    else archive.addBuffer(Buffer.from(content), name, options);
  }
  archive.end();
  return buffer(archive.outputStream);
}

/** Zip writers refuse unsafe names, so those are patched in afterwards, at the same length. */
export function patched(bytes, from, to) {
  return Buffer.from(bytes.toString('latin1').replaceAll(from, to), 'latin1');
}

const each = (students, entries) => Object.fromEntries(students.flatMap(entries));

/** Each lays out `[{ id, name, source }]` as one LMS does, with the work in `file`. */
export const LAYOUTS = {
  plain: (students, file) => each(students, ({ id, source }) => [[`${id}/${file}`, source]]),
  'plain files': (students, file) => each(students, ({ id, source }) => [[`${id}.${file.split('.')[1]}`, source]]),
  'plain zips': async (students, file) =>
    Object.fromEntries(
      await Promise.all(students.map(async ({ id, source }) => [`${id}.zip`, await zip({ [`work/${file}`]: source })])),
    ),
  canvas: (students, file) =>
    each(students, ({ id, name, source }, index) => [
      [
        `${name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')}_${id}_${990000 + index}_${index % 2 ? file.replace('.', '-1.') : file}`,
        source,
      ],
    ]),
  moodle: (students, file) =>
    each(students, ({ id, name, source }) => [[`${name}_${id}_assignsubmission_file/${file}`, source]]),
  'moodle flat': (students, file) =>
    each(students, ({ id, name, source }) => [[`${name}_${id}_assignsubmission_file_${file}`, source]]),
  blackboard: (students, file) =>
    each(students, ({ id, name, source }) => [
      [`Lab_3_${id}_attempt_2026-03-09-09-00-00_${file}`, 'an earlier attempt'],
      [`Lab_3_${id}_attempt_2026-03-09-21-04-55_${file}`, source],
      [`Lab_3_${id}_attempt_2026-03-09-21-04-55.txt`, `Name: ${name} (${id})\r\nAssignment: Lab_3\r\n`],
    ]),
  d2l: (students, file) => ({
    'index.html': '<html></html>',
    ...each(students, ({ id, name, source }) => [
      [`${id}-77120 - ${name} - Mar 9, 2026 1222 AM/${file}`, 'an earlier attempt'],
      [`${id}-77120 - ${name} - Feb 28, 2026 1104 PM/${file}`, 'an earlier attempt'],
      [`${id}-77120 - ${name} - Mar 9, 2026 904 AM/${file}`, source],
    ]),
  }),
  gradescope: (students, file) => ({
    'assignment_1_export/submission_metadata.yml': `---\n${students
      .map(
        ({ id, name }, index) =>
          `submission_${8000 + index}:\n  :submitters:\n  - :name: ${name}\n    :sid: '${id}'\n    :email: s${id}@example.edu\n  :score: 0.0\n...\n`,
      )
      .join('')}`,
    ...each(students, ({ source }, index) => [[`assignment_1_export/submission_${8000 + index}/${file}`, source]]),
  }),
};
