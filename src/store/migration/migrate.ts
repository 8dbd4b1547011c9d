// Brings a folder of release 324f420 or 9eef96e up to today's store, once. Nothing else knows that such folders exist.
// Those releases stored only their report, results.json, so this folder is the one place that works facts back from scores and
// sentences. It writes the outcomes last: cut short, it is simply done again.

import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { systemOf } from '../../lms/systems/index.ts';
import { studentsOf } from '../../results/class.ts';
import { EVERYONE, ITEMS, SOURCES, type Subject } from '../../results/decisions/entries.ts';
import { partNames } from '../../results/score.ts';
import type { ClassOutcomes } from '../../results/types.ts';
import { DecisionFiles, type Expected } from '../decision-files.ts';
import { lastGrade, rememberGrade } from '../last-grade.ts';
import { readState } from '../out-folder.ts';
import { writeOutcomes } from '../outcomes-file.ts';
import { creditsOf, lostOnPage, noteEarlierRows, noteOlderWork } from './decisions.ts';
import { classNotice, identitiesOf, inferredRubric, outcomesOf, readOld } from './outcomes.ts';

/** Does nothing to a folder that holds no class of theirs. Rows may name the `expected` too. */
export function migrate(folder: string, expected?: Expected): void {
  const old = readOld(folder);
  const [record] = old?.specs ?? [];
  if (!old?.download || !record) return;
  const { path, layout } = old.download;
  if (!readState(folder, 'command.json').spec) {
    const options = { layout, sandbox: old.sandbox === 'none' ? 'auto' : old.sandbox };
    const cwd = existsSync(join(folder, '..', record.file)) ? join(folder, '..') : '.';
    rememberGrade(folder, { cwd: resolve(cwd), spec: record.file, download: path, options });
  }
  const { specPath, downloadPath } = lastGrade(folder);
  const spec = { ...record, rubric: record.rubric ?? inferredRubric(record, old.results) };
  const from = { path: relative(folder, downloadPath), marksLate: systemOf(layout).marksLate ?? false, replaces: [] };
  const graded: ClassOutcomes = {
    sandbox: old.sandbox,
    notices: old.warnings.flatMap((warning) => classNotice(warning, record.file) ?? []),
    download: old.download,
    // Without its hash, the next grading compares again.
    similarity: old.similarity && { ...old.similarity, closest: [], hash: undefined },
    spec,
    parts: identitiesOf(spec, specPath),
    proven: [],
    students: old.results.map((result) => ({ ...outcomesOf(result, spec.rubric, layout), from })),
  };

  const students = [...studentsOf(old.results), ...(expected?.students ?? [])];
  const files = new DecisionFiles(folder, { students, parts: [...partNames(spec.rubric), ...(expected?.parts ?? [])] });
  noteEarlierRows(folder, files, old);
  files.reconcile();
  noteOlderWork(folder, files, old);
  const lost = lostOnPage(folder, files);
  const changed = creditsOf(files, old, graded.students);
  // The teacher was told that the policy could not be applied, and has had to take any penalties by hand.
  if (!from.marksLate && old.warnings.some((each) => /^The late policy (?:took nothing|has no "due")/.test(each))) {
    const subject: Subject = { sheet: 'overrides', key: [EVERYONE, ITEMS.due] };
    changed.push({
      ...subject,
      rows: [...files.rowsOf(subject), { value: 'ok', source: `${SOURCES.notice}no-times` }],
    });
  }
  files.replace(changed);
  for (const account of lost) files.ledger.set({ ...account, rows: files.rowsOf(account) });
  files.ledger.flush();
  writeOutcomes(folder, graded);
}
