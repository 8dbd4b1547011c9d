// A course of several labs, each worth 10, whose downloads are Blackboard's and so have times.
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { Course, parrot, parrotSpec, saying } from './course.js';
import { read } from './nim.js';

const dayOf = (lab, daysLate) => new Date(Date.UTC(2026, 0, 5 + 7 * lab + daysLate)).toISOString().slice(0, 10);

/** `work` has, for each student, how many days late it is. */
export function downloadOf(lab, work) {
  const fileOf = ([id, days]) => [
    `downloads/${lab}/Lab_${id}_attempt_${dayOf(lab, days)}-12-00-00_main.sh`,
    parrot({}, `${id} ${lab}`),
  ];
  return Object.fromEntries(Object.entries(work).map(fileOf));
}

export function gradebookOf(ids, labs) {
  const columns = labs.map((lab) => `Lab ${lab} [Total Pts: 10 Score] |${lab}`);
  const rows = ids.map((id) => [id.toUpperCase(), 'Student', id, '', ...labs.map(() => '')]);
  return [['Last Name', 'First Name', 'Username', 'Student ID', ...columns], ...rows].map((row) => `${row}\n`).join('');
}

export class Labs extends Course {
  /** `labs` has each lab's work, or nothing for one that has yet to come. The file lists them last first. */
  constructor(ids, labs, more = {}) {
    const numbers = labs.map((_, index) => index + 1);
    const entry = (lab) => ({
      spec: `lab${lab}/spec.yaml`,
      submissions: `downloads/${lab}`,
      due: `${dayOf(lab, 0)}T23:59`,
    });
    const course = {
      course: 'Parrots',
      roster: 'book.csv',
      'slip-days': 2,
      late: { zone: 'Europe/Berlin', penalty: '10%', per: 'day' },
      assignments: numbers.map(entry).reverse(),
      ...more,
    };
    const specs = numbers.map((lab) => [
      `lab${lab}/spec.yaml`,
      parrotSpec([saying('a', `w${lab}`, 10)], { name: `Lab ${lab}` }),
    ]);
    const downloads = labs.map((work = {}, index) => downloadOf(index + 1, work));
    super(
      Object.assign(
        { 'course.yaml': course, 'book.csv': gradebookOf(ids, numbers) },
        Object.fromEntries(specs),
        ...downloads,
      ),
    );
    this.course = course;
  }

  grade(...args) {
    return this.nim('grade', 'course.yaml', '--sandbox', 'none', ...args);
  }

  /** Id → the cells after the name. */
  grades() {
    return Object.fromEntries(
      parse(read(this.out, 'grades.csv'), { bom: true, from: 2 }).map(([id, , ...cells]) => [id, `${cells}`]),
    );
  }

  decide(lab, ...rows) {
    this.write({
      [join('nim-results', `Lab ${lab}`, 'overrides.csv')]: `student,item,value,comment\n${rows.join('\n')}\n`,
    });
  }

  async export(...args) {
    const run = await this.nim('export', 'gradebook', 'book.csv', ...args);
    const rows = parse(run.exitCode === 2 ? '' : read(this.cwd, 'book-filled.csv'), { from: 2 });
    return { ...run, entered: Object.fromEntries(rows.map(([, , id, , ...cells]) => [id, `${cells}`])) };
  }
}
