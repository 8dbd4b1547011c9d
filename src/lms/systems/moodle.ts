import type { Item, Layout } from '../download/layout.ts';
import { worksheet } from './moodle-worksheet.ts';
import type { System } from './system.ts';

export const moodle: System = {
  title: 'Moodle',
  ids: 'own',
  layout,
  gradebook: worksheet,
  feedback: {
    placesFor(_, names) {
      const folders = names.flatMap((name) => /^.+?_\d+_assignsubmission_[a-z]+(?:_$)?/s.exec(name) ?? []);
      const folder = folders.find((name) => /_file_?$/.test(name)) ?? folders[0];
      return folder ? [{ path: `${folder}/feedback.html` }] : [];
    },
    whyNone: 'the default group has no number, so Moodle cannot place its file',
    steps: [
      'Turn on the feedback type "Feedback files", and choose "Upload multiple feedback files in a zip".',
      'Upload the grading worksheet first, or Moodle takes it for out of date.',
    ],
  },
  // Older releases name a member's copy "Team-Member".
  teamIn: (studentName) => /^([^-]*)-/.exec(studentName)?.[1],
};

/** `Name_number_assignsubmission_file`, as a folder or followed by `_file`. Only the worksheet tells a group from a person. */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  return items.map((item) => {
    const [, name, id, file] = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$/s.exec(item.name) ?? [];
    return name ? { students: [{ id: id ?? name, name, late: false }], file: file || undefined } : undefined;
  });
}
