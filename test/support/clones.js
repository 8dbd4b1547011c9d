import { join } from 'node:path';
import { execaSync } from 'execa';
import { Course, parrotSpec, saying } from './course.js';
import { write } from './nim.js';

export const LATE = { due: '2026-03-09T23:59', zone: 'UTC', penalty: '10%', per: 'day' };
export const newCourse = (more = { late: LATE }) =>
  new Course({ 'spec.yaml': parrotSpec([saying('a', 'a', 10)], more) });

/** Commits each of `[day of March, files, author]`, and gives the last commit. */
export function clone({ cwd: above }, name, ...commits) {
  const cwd = write(join(above, name), { './': '' });
  const git = (words, env) => execaSync('git', words, { cwd, env: { GIT_CONFIG_GLOBAL: '/dev/null', ...env } }).stdout;
  git(['init', '-q']);
  for (const [day, files, author = 'Student'] of commits) {
    write(cwd, files);
    git(['add', '-A']);
    const date = `2026-03-${String(day).padStart(2, '0')}T12:00:00Z`;
    git(['-c', `user.name=${author}`, '-c', 'user.email=a@b.test', 'commit', '-qm', 'work'], {
      GIT_COMMITTER_DATE: date,
    });
  }
  return commits.length > 0 ? git(['rev-parse', 'HEAD']) : undefined;
}
