// Does to a real course's folder what a teacher and a class may do, in any order, and holds it against the model.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { creditGroup } from '../../src/review/decide/credits.ts';
import { answer, changeRows, toggleExcused } from '../../src/review/decide/marks.ts';
import { Store } from '../../src/store/store.ts';
import { Course, parrot, parrotSpec, saying, totalsOf } from './course.js';
import { isAt, Model, wordAt } from './model.js';
import { read } from './nim.js';

const STUDENTS = ['ann', 'bob', 'cy'];
const VALUES = { points: (amount) => `${amount}`, share: (amount) => `${amount}%`, minus: () => '-1' };

/** Each is given the semester, and a function that picks from a list. */
const STEPS = {
  async decide(semester, pick) {
    const row = semester.newRow(pick);
    const isMark = ({ value = '' }) => /^\d/.test(value);
    const kept = (rows) => rows.filter((each) => row.kind === 'minus' || !isMark(each));
    const written = { value: VALUES[row.kind](row.amount), comment: row.tag };
    await semester.decide(changeRows(row.student, semester.nameOf(row), (rows) => [...kept(rows), written]));
    semester.model.add(row);
  },
  async excuse(semester, pick) {
    const { model } = semester;
    const row = { ...semester.newRow(pick), kind: 'excuse', tag: undefined };
    const earlier = model.rows.find(({ kind }) => kind === 'excuse') ?? row;
    await semester.decide(toggleExcused(earlier.student, semester.nameOf(earlier)));
    if (earlier === row) model.add(row);
    else model.remove((each) => each === earlier);
  },
  async 'take back the last'(semester) {
    const { model, undo } = semester;
    await undo?.takeBack();
    Object.assign(model, undo?.before);
    semester.undo = undefined;
  },
  async 'take back any'(semester, pick) {
    const row = pick(semester.model.rows.filter(({ kind }) => kind in VALUES));
    if (!row) return;
    const without = (rows) => rows.filter(({ comment }) => comment !== row.tag);
    await semester.decide(changeRows(row.student, semester.nameOf(row), without));
    semester.model.remove((each) => each === row);
  },
  async 'keep what is asked about'(semester, pick) {
    const { model } = semester;
    const student = pick(Object.keys(model.work).filter((id) => model.standing(id).asked.length > 0));
    if (!student) return;
    const { asked } = model.standing(student);
    await semester.decide(answer(student, [...new Set(asked.map((question) => question.split(' ')[1]))]));
    model.answered = new Set([...model.answered, ...asked]);
  },
  async 'add a row to the CSV'(semester, pick) {
    await semester.useNamesOfSpec();
    const row = semester.newRow(pick);
    if (semester.model.rows.some((each) => isAt(each, row))) row.kind = 'minus';
    semester.course.addRows([row.student, semester.nameOf(row), VALUES[row.kind](row.amount), row.tag].join());
    semester.model.add(row);
  },
  async 'change a mark in the CSV'(semester, pick) {
    await semester.useNamesOfSpec();
    const { course, model } = semester;
    const row = pick(model.rows.filter(({ kind }) => kind === 'share'));
    if (!row) return;
    const edited = { ...row, amount: row.amount - 1 };
    const text = read(course.out, 'overrides.csv').replace(`${row.amount}%,${row.tag}`, `${edited.amount}%,${row.tag}`);
    course.write({ 'nim-results/overrides.csv': text });
    model.add(edited);
  },
  async 'save an older copy of the CSV'(semester, pick) {
    const { course, model } = semester;
    const older = read(course.out, 'overrides.csv');
    await STEPS.decide(semester, pick);
    course.write({ 'nim-results/overrides.csv': older });
    expect(await course.holds(model.rows.at(-1).student)).toContain('overwritten');
    await course.store.apply((await course.store.open()).decisions.overwritten, 'teacher');
  },
  async 'credit a mistake'(semester, pick) {
    const { model } = semester;
    const made = Object.keys(model.work).flatMap((student) =>
      model.cases.map((each) => ({ student, caseId: each.id, mistake: model.mistakeOf(student, each) })),
    );
    const { mistake, student, caseId } = pick(made.filter((each) => each.mistake)) ?? {};
    if (!mistake) return;
    const percent = pick([50, 100, model.credits.has(mistake) ? undefined : 25]);
    const groupIn = ({ groups, all }) =>
      groups.find(({ members }) =>
        members.some(
          ({ index, losses }) =>
            all.results[index].submission.id === student && losses[0].case === semester.nameOf({ caseId }),
        ),
      );
    await semester.decide((desk) => creditGroup(groupIn(desk), percent && { percent, comment: 'Close.' })(desk));
    model.remove((row) => row.mistake === mistake);
    model.credits = new Map([...model.credits].filter(([each]) => each !== mistake));
    if (!percent) return;
    model.credits.set(mistake, percent);
    for (const each of made.filter((other) => other.mistake === mistake)) {
      model.add({ ...each, kind: 'credit', amount: percent, tag: 'Close.' });
    }
  },
  'hand in again'(semester, pick) {
    const student = pick(STUDENTS);
    semester.pending[student] = semester.handIn('class', student, pick);
  },
  async 'add late work'(semester, pick) {
    await semester.useNamesOfSpec();
    const [download, student] = [`late${semester.count}`, pick([...STUDENTS, 'dee', 'eve'])];
    if (semester.pending[student]) await semester.gradeAll();
    semester.model.work[student] = semester.handIn(download, student, pick);
    await semester.grade(download);
  },
  'rename a case'(semester, pick) {
    pick(semester.cases).name = `Case ${semester.count++}`;
  },
  'reorder and renumber the cases'(semester, pick) {
    const first = pick(semester.cases);
    const inOrder = [first, ...semester.cases.filter((each) => each !== first)];
    semester.cases = inOrder.map((each, index) => ({ ...each, name: `Test ${index + 1}` }));
  },
  'reweigh a case'(semester, pick) {
    pick(semester.cases).points = pick([2, 4, 8]);
  },
  async 'rewrite a case'(semester, pick) {
    // One that changes its name and its content at once is another case.
    await semester.useNamesOfSpec();
    pick(semester.cases).word = wordAt(semester.words++);
    await semester.gradeAll();
  },
  async 'grade one student'(semester, pick) {
    const { model, pending, course } = semester;
    const student = pick(STUDENTS);
    if (semester.isSpecChanged) return expect((await course.tryGrade('class', '--only', student)).exitCode).toBe(2);
    model.work[student] = pending[student] ?? model.work[student];
    delete pending[student];
    await semester.grade('class', '--only', student);
  },
  'grade all': (semester) => semester.gradeAll(),
  async export({ model, course, isSpecChanged }) {
    const ids = Object.keys(model.work);
    const full = model.cases.reduce((sum, { points }) => sum + points, 0);
    const { exitCode, entered } = await course.export(ids, full);
    const standings = ids.map((id) => ({ id, ...model.standing(id) }));
    const due = standings.filter(({ score }) => score !== null && !isSpecChanged);
    const grades = due.map(({ id, score, maxScore }) => [id, expect.closeTo((score * full) / maxScore, 1)]);
    expect(entered).toEqual(Object.fromEntries(grades));
    expect(exitCode).toBe(isSpecChanged ? 2 : Number(due.length < ids.length));
  },
};

// A change shows only once it is graded, and only on what has been decided.
const OFTEN = { decide: 3, 'credit a mistake': 2, 'grade all': 4 };

class Semester {
  model = new Model();
  course = new Course({});
  /** As the spec's file has them. */
  cases = [0, 1, 2].map((id) => ({ id, name: `Test ${id + 1}`, word: wordAt(id), points: 4 }));
  words = 3;
  /** The work that has come, and has yet to be graded. */
  pending = {};
  count = 0;
  undo;

  get isSpecChanged() {
    return JSON.stringify(this.cases) !== JSON.stringify(this.model.cases);
  }

  nameOf({ caseId }) {
    return this.model.cases.find(({ id }) => id === caseId).name;
  }

  newRow(pick) {
    const [student, { id: caseId }] = [pick(Object.keys(this.model.work)), pick(this.model.cases)];
    const kind = pick(Object.keys(VALUES));
    return { student, caseId, kind, amount: pick(kind === 'share' ? [50, 100] : [1, 3, 5]), tag: `<${this.count++}>` };
  }

  /** It may slip on the next word that a case will be given, too. */
  handIn(download, student, pick) {
    const words = [...this.cases.map(({ word }) => word), wordAt(this.words)];
    const said = words.map((word) => [word, pick([undefined, `un${word}`, `${word}ish`])]);
    const work = { version: this.count++, slips: Object.fromEntries(said.filter(([, text]) => text)) };
    this.course.write({ [`${download}/${student}/main.sh`]: parrot(work.slips, work.version) });
    return work;
  }

  writeSpec() {
    const spec = parrotSpec(this.cases.map(({ name, word, points }) => saying(name, word, points)));
    if (JSON.stringify(spec) !== this.written) this.course.write({ 'spec.yaml': spec });
    this.written = JSON.stringify(spec);
  }

  async decide(decision) {
    const { rows, credits, answered } = this.model;
    this.undo = { before: { rows: [...rows], credits, answered }, takeBack: await this.course.decide(decision) };
  }

  async useNamesOfSpec() {
    if (this.isSpecChanged) await this.gradeAll();
    this.undo = undefined;
  }

  async gradeAll(...args) {
    Object.assign(this.model.work, this.pending);
    this.pending = {};
    await this.grade('class', ...args);
  }

  async grade(...args) {
    if (this.isSpecChanged) this.undo = undefined;
    this.writeSpec();
    this.model.cases = structuredClone(this.cases);
    expect(await this.course.grade(...args)).toEqual(this.expectedTotals());
  }

  expectedTotals() {
    const near = ({ score }) => (score === null ? null : expect.closeTo(score, 4));
    return Object.fromEntries(Object.keys(this.model.work).map((id) => [id, near(this.model.standing(id))]));
  }

  /** It reads a copy, so that looking teaches the folder nothing that the next step would not have known. */
  async check() {
    const { model, course } = this;
    const copy = join(course.cwd, 'copy');
    rmSync(copy, { recursive: true, force: true });
    cpSync(course.out, copy, { recursive: true });
    const { results } = await new Store(copy).open();

    const inFile = course.rows().map(({ student, item, comment }) => [student, item, comment].join());
    const made = model.rows.map((row) => [row.student, this.nameOf(row), row.tag].join());
    expect(inFile, 'No decision is lost').toEqual(expect.arrayContaining(made));
    for (const { submission, cases, score, maxScore } of results.results) {
      const { parts, isMeant } = model.standing(submission.id);
      const applied = cases.map(({ override }) => (override?.rows ?? []).flatMap(({ comment }) => comment || []));
      const meant = parts.map(({ tags }) => [...tags, 'Close.']);
      for (const [index, tags] of applied.entries()) {
        expect(meant[index], 'Each applies only to what it was made for').toEqual(expect.arrayContaining(tags));
      }
      if (!isMeant) expect(score ?? 0, 'No score passes its maximum').toBeLessThanOrEqual(maxScore);
    }
    expect(totalsOf(results), 'The totals are those worked out afresh').toEqual(this.expectedTotals());
  }
}

/** `runs` semesters of `length` steps each. A failure lists the steps that led to it. */
export function semestersHold({ seed, runs, length }) {
  const names = Object.keys(STEPS).flatMap((name) => Array(OFTEN[name] ?? 1).fill(name));
  const semesters = fc.sample(fc.array(fc.noBias(fc.nat()), { minLength: 20 * length, maxLength: 20 * length }), {
    seed,
    numRuns: runs,
  });
  return semesters.map((numbers) => async () => {
    const pick = (list) => list[numbers.pop() % list.length];
    const semester = new Semester();
    for (const student of STUDENTS) semester.pending[student] = semester.handIn('class', student, pick);
    await semester.gradeAll();
    const done = [];
    try {
      while (done.length < length) {
        done.push(pick(names));
        await STEPS[done.at(-1)](semester, pick);
        semester.writeSpec();
        await semester.check();
      }
      await semester.gradeAll('--fresh');
      expect(await semester.course.totals()).toEqual(semester.expectedTotals());
    } catch (error) {
      error.message += `\nAfter: ${done.join(', ')}\n${read(semester.course.out, 'overrides.csv')}`;
      throw error;
    }
  });
}
