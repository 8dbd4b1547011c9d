// Output folders and their copies, with made-up outcomes, so that merging can be tried without running a program.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect } from 'vitest';
import { subjectId } from '../../src/results/decisions/entries.ts';
import { groupMistakes } from '../../src/results/mistakes/groups.ts';
import { clashesOf, pick } from '../../src/review/decide/clashes.ts';
import { changeRows } from '../../src/review/decide/marks.ts';
import { mergeFolders } from '../../src/store/merge/merge.ts';
import { matchParts } from '../../src/store/same-assignment.ts';
import { Store } from '../../src/store/store.ts';
import { totalsOf } from './course.js';
import { folder, read, write } from './nim.js';
import { graded, outcomes, RUBRIC } from './outcomes.js';

export class Marked {
  constructor(out, name) {
    this.out = out;
    this.name = name;
    this.store = new Store(out);
  }

  static async graded(students, name = 'tess') {
    const marked = new Marked(join(folder({ [`${name}/.nim/`]: '' }), name), name);
    await marked.grade(students);
    return marked;
  }

  /** Each student is an id, or outcomes. */
  async grade(students, rubric = RUBRIC) {
    const now = graded(
      students.map((each) => (typeof each === 'string' ? outcomes(each) : each)),
      rubric,
    );
    now.spec.hash = JSON.stringify(rubric);
    now.parts = now.parts.map((part, index) => ({ ...part, content: `${index}`, version: `${index}` }));
    const earlier = await this.store.outcomes({ students: [], parts: [] });
    await this.store.record(now, { renames: matchParts(earlier, now).renames, editedAtMs: Infinity });
  }

  copy(name) {
    const out = join(folder({}), name);
    cpSync(this.out, out, { recursive: true });
    return new Marked(out, name);
  }

  merge(...copies) {
    return mergeFolders(
      this.out,
      copies.map(({ out }) => out),
    );
  }

  async desk() {
    const { results, decisions } = await this.store.open();
    const entries = new Map(decisions.entries.map((entry) => [subjectId(entry), entry]));
    return { all: results, groups: groupMistakes(results.results), entries, state: {}, history: [] };
  }

  /** Gives the function that takes the decision back. */
  async decide(decision) {
    const edits = decision(await this.desk());
    await this.store.apply(edits, this.name);
    const reversed = edits.map(({ before, after, ...subject }) => ({ ...subject, before: after, after: before }));
    return () => this.store.apply(reversed, this.name);
  }

  rows(sheet = 'overrides') {
    return parse(read(this.out, `${sheet}.csv`), { bom: true, columns: true, relax_column_count: true });
  }

  /** As a spreadsheet would, without `nim` seeing it. With no value, the item's rows go. */
  type(student, item, value, comment = '') {
    const isIt = (row) => row.student === student && row.item === item && row.value !== 'ok';
    const [old] = this.rows().filter(isIt);
    const rows = [
      ...this.rows().filter((row) => !isIt(row)),
      ...(value ? [{ ...old, student, item, value, comment }] : []),
    ];
    const columns = ['student', 'item', 'value', 'comment', 'source', 'by'];
    write(this.out, { 'overrides.csv': stringify(rows, { header: true, columns }) });
  }

  async result(id) {
    return (await this.store.open()).results.results.find(({ submission }) => submission.id === id);
  }

  async totals() {
    return totalsOf((await this.store.open()).results);
  }

  async clashes(id) {
    return clashesOf(await this.result(id));
  }
}

export function bytesIn(out) {
  const files = readdirSync(out, { recursive: true, withFileTypes: true });
  const pathOf = (each) => join(each.parentPath, each.name);
  return Object.fromEntries(files.map((each) => [pathOf(each), each.isFile() && readFileSync(pathOf(each), 'latin1')]));
}

const IDS = ['ann', 'bob'];
const step = fc.record({
  kind: fc.constantFrom('mark', 'mark', 'type', 'remove', 'pick', 'merge', 'merge', 'merge'),
  at: fc.nat(3),
  from: fc.nat(3),
  id: fc.constantFrom(...IDS),
  choice: fc.nat(2),
});

/**
 * Holds four copies to a model in which each knows every decision that has reached it, and which others each replaced.
 * The last copy is only ever edited in a spreadsheet, and only the first merges it.
 */
export function mergesLikeTheModel(numRuns) {
  const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 24 }), async (steps) => {
    const first = await Marked.graded(IDS);
    first.type('ann', 'Design', '2', 'start');
    await first.totals();
    const copies = [first, first.copy('una'), first.copy('vic'), first.copy('wes')];
    const start = { id: 'ann', says: 'start', replaces: [] };
    const known = copies.map(() => new Set([start]));
    const standing = (at, id) => {
      const all = [...known[at]].filter((each) => each.id === id);
      return all.filter((each) => !all.some(({ replaces }) => replaces.includes(each)));
    };
    const shown = async (at, id) => {
      const [clash] = await copies[at].clashes(id);
      const own = copies[at].rows().find((row) => row.student === id && /^\d/.test(row.value));
      return clash ? clash.marks.map(({ rows }) => rows[0]?.comment) : [own?.comment];
    };
    const merge = async (at, from) => {
      const before = bytesIn(copies[from].out);
      await copies[at].merge(copies[from]);
      expect(bytesIn(copies[from].out)).toEqual(before);
      for (const each of known[from]) known[at].add(each);
      for (const id of IDS) {
        const [marks, expected] = [await shown(at, id), standing(at, id).map(({ says }) => says)];
        expect(marks.filter(Boolean).sort()).toEqual([...new Set(expected.filter(Boolean))].sort());
        if (marks.length > 1) expect((await copies[at].result(id)).score).toBeNull();
        if (marks.length > 1 && marks.includes(undefined)) expect(expected).toContain(undefined);
      }
    };

    for (const [count, { kind, at, from, id, choice }] of steps.entries()) {
      if (kind === 'merge') {
        if (at !== 3 && at !== from) await merge(from === 3 ? 0 : at, from);
        continue;
      }
      const [clash] = at === 3 ? [] : await copies[at].clashes(id);
      let says = kind === 'remove' ? undefined : `step ${count}`;
      if (clash) {
        says = clash.marks[choice % clash.marks.length].rows[0]?.comment;
        await copies[at].decide(pick([clash], choice % clash.marks.length));
      } else if (!says && !standing(at, id).some((each) => each.says)) continue;
      else if (at === 3 || kind === 'type') {
        copies[at].type(id, 'Design', says && '1', says);
        if (at !== 3) await copies[at].totals();
      } else {
        const others = (rows) => rows.filter(({ value }) => value === 'ok');
        await copies[at].decide(
          changeRows(id, 'Design', (rows) => [...(says ? [{ value: '1', comment: says }] : []), ...others(rows)]),
        );
      }
      known[at].add({ id, says, replaces: [...known[at]] });
    }

    for (const [at, from] of [
      [0, 3],
      [0, 1],
      [0, 2],
      [1, 0],
      [2, 1],
    ])
      await merge(at, from);
    for (const at of [1, 2]) expect(await copies[at].totals()).toEqual(await first.totals());
    const before = bytesIn(first.out);
    await first.merge(...copies.slice(1));
    expect(bytesIn(first.out)[join(first.out, 'overrides.csv')]).toBe(before[join(first.out, 'overrides.csv')]);
  });
  return fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
}
