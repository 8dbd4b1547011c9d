// A course's folder, graded by the real command, and decided on through the store just as the review page does it.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { subjectId } from '../../src/results/decisions/entries.ts';
import { groupMistakes } from '../../src/results/mistakes/groups.ts';
import { Store } from '../../src/store/store.ts';
import { folder, read, write } from './nim.js';
import { warmNim } from './warm.js';

/** A program that says each word back, apart from those for which `slips` has something else to say. */
export function parrot(slips = {}, version = 0) {
  const arms = Object.entries(slips).map(([word, said]) => `${word}) echo "${said}";; `);
  return `# version ${version}\nread word\ncase $word in ${arms.join('')}*) echo "$word";; esac\n`;
}

export const saying = (name, word, points) => ({ name, points, io: 'pipe', input: [word], expect: `${word}\n` });

export const parrotSpec = (cases, more) => ({
  name: 'Parrot',
  submission: { files: ['main.sh'], run: 'sh main.sh' },
  cases,
  ...more,
});

export const totalsOf = ({ results }) => Object.fromEntries(results.map((each) => [each.submission.id, each.score]));

export class Course {
  constructor(files) {
    this.cwd = folder(files);
    this.out = join(this.cwd, 'nim-results');
    this.store = new Store(this.out);
  }

  write(files) {
    write(this.cwd, files);
  }

  nim(...args) {
    return warmNim(args, { cwd: this.cwd });
  }

  tryGrade(download = 'class', ...args) {
    return this.nim('grade', 'spec.yaml', download, '--sandbox', 'none', ...args);
  }

  /** Gives the totals that the report has. */
  async grade(...args) {
    const { exitCode, stderr } = await this.tryGrade(...args);
    if (exitCode === 2) throw new Error(stderr);
    return totalsOf(JSON.parse(read(this.out, 'results.json')));
  }

  async totals() {
    return totalsOf((await this.store.open()).results);
  }

  /** The codes of the notices that hold a student's grade back. */
  async holds(id) {
    const { results } = (await this.store.open()).results;
    const { notices } = results.find(({ submission }) => submission.id === id);
    return notices.filter(({ state }) => state === 'holds').map(({ code }) => code);
  }

  async desk() {
    const { results, decisions } = await this.store.open();
    const entries = new Map(decisions.entries.map((entry) => [subjectId(entry), entry]));
    return { all: results, groups: groupMistakes(results.results), entries, state: {} };
  }

  /** Gives the function that takes the decision back. */
  async decide(decision) {
    const edits = decision(await this.desk());
    await this.store.apply(edits, 'teacher');
    const reversed = edits.map(({ before, after, ...subject }) => ({ ...subject, before: after, after: before }));
    return () => this.store.apply(reversed, 'teacher');
  }

  addRows(...rows) {
    appendFileSync(join(this.out, 'overrides.csv'), rows.map((row) => `${row}\r\n`).join(''));
  }

  rows() {
    return parse(read(this.out, 'overrides.csv'), { bom: true, columns: true, relax_column_count: true });
  }

  /** Fills a gradebook of Canvas's, and gives the grades that were entered. */
  async export(ids, outOf) {
    const rows = ids.map((id, index) => `${id},${index + 1},,${id},A,\n`);
    const head = `Student,ID,SIS User ID,SIS Login ID,Section,Parrot (7)\n    Points Possible,,,,,${outOf}\n`;
    this.write({ 'book.csv': head + rows.join('') });
    const run = await this.nim('export', 'gradebook', 'book.csv');
    const filled = parse(run.exitCode === 2 ? '' : read(this.cwd, 'book-filled.csv'), { bom: true, from: 3 }).filter(
      (row) => row[5] !== '',
    );
    return { ...run, entered: Object.fromEntries(filled.map((row) => [row[0], Number(row[5])])) };
  }
}
