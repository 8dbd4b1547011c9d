import { groupBy } from '../../base/group-by.ts';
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
};

/** `Name_number_assignsubmission_file`, as a folder or followed by `_file`. Only the worksheet tells a group from a person. */
async function layout(items: readonly Item[]): ReturnType<Layout> {
  const claims = items.map((item) => {
    const [, name, id, file] = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+(?:_(.*))?$/s.exec(item.name) ?? [];
    return name ? { item, id: id ?? name, name, file: file || undefined } : undefined;
  });
  const copies = [
    ...groupBy(
      claims.filter((each) => each !== undefined),
      ({ id }) => id,
    ),
  ].map(([id, own]) => {
    const files = own.flatMap(({ item, file }) =>
      item.entries.map((entry) => `${item.isFolder ? entry.name : file} ${entry.bytes}`),
    );
    return { id, words: own[0]?.name.split('-') ?? [], files: files.sort().join('\n') };
  });
  const depth = Math.min(...copies.map(({ words }) => words.length)) - 1;
  const teams = new Map(depth > 0 ? teamsAmong(copies, depth) : []);
  return claims.map((claim) => {
    if (!claim) return undefined;
    const { id, name, file } = claim;
    return { students: [{ id, name, late: false, team: teams.get(id) }], file };
  });
}

/**
 * Older releases give each member a copy of the work, named "Team-Member", so that every name in the download has a hyphen.
 * Either part may have more of them: the team is the first `depth` words, or more until those who share them have the same files.
 */
function teamsAmong(copies: { id: string; words: string[]; files: string }[], depth: number): [string, string][] {
  const named = copies.filter(({ words }) => words.length > depth);
  return [...groupBy(named, ({ words }) => words.slice(0, depth).join('-'))].flatMap(([team, members]) => {
    if (members.some(({ files }) => files !== members[0]?.files)) return teamsAmong(members, depth + 1);
    return members.length > 1 ? members.map(({ id }): [string, string] => [id, team]) : [];
  });
}
