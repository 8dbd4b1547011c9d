// Generated classes, for the properties of scoring.
import fc from 'fast-check';
import { EVERYONE, ITEMS } from '../../src/results/decisions/entries.ts';
import { amountOf } from '../../src/results/decisions/values.ts';
import { finaliser } from '../../src/results/finalise.ts';
import { rubricRecord } from '../../src/results/rubric.ts';
import { partNames } from '../../src/results/score.ts';

export const RUBRIC = {
  name: 'Lab',
  label: 'lab.yaml',
  cases: [
    { name: 'small', points: 1, layoutCredit: 0 },
    { name: 'large', points: 2.5, layoutCredit: 0.5 },
  ],
  checks: [
    { name: 'Lint', points: 1, penalty: 0, manual: false, run: 'lint' },
    { name: 'Bans', points: 0, penalty: 2, manual: false },
    { name: 'Design', points: 2, penalty: 0, manual: true },
  ],
};

const FINDINGS = {
  met: [],
  manual: [],
  'not-met': [{ file: 'main.py', line: 1, message: 'Too long.' }],
  'no-code': [{ file: 'main.py', line: null, message: 'No code.' }],
  'command-failed': [{ file: '', line: null, message: 'It failed.' }],
  unchecked: [{ file: '', line: null, message: 'It did not finish.' }],
};

/** One student's outcomes under RUBRIC, from a verdict for each case and a state for each check that is not manual. */
export function outcomes(id, { small = 'passed', large = 'passed', Lint = 'met', Bans = 'met' } = {}) {
  return {
    submission: { id, name: id, late: false, hash: id },
    cases: Object.entries({ small, large }).map(([name, verdict]) => ({
      name,
      verdict,
      transcript: '',
      typed: [],
      guessed: false,
    })),
    checks: Object.entries({ Lint, Bans, Design: 'manual' }).map(([name, state]) => ({
      name,
      state,
      findings: FINDINGS[state],
    })),
    notices: [],
    sources: [{ file: 'main.py', text: '' }],
  };
}

/** Notices of a run: a failure that may be ours, and no file to run. */
export const DOUBT = { code: 'windows-only', facts: { file: 'main.py', line: 1, found: 'msvcrt' } };
export const WHICH_FILE = { code: 'no-file-note', facts: { text: 'Which file?' } };

/** The class as a grading stores it. */
export function graded(students, rubric = RUBRIC) {
  const { name, label: file, cases } = rubric;
  return {
    sandbox: 'none',
    notices: [],
    spec: { name, file, hash: '', cases, rubric: rubricRecord(rubric) },
    parts: partNames(rubric).map((part) => ({ name: part, version: part })),
    proven: [],
    students,
  };
}

export const decided = (rows) => ({ rows, entries: [], overwritten: [] });

/** The rows, once they know what they are about, as the store keeps them. */
export function madeFor(students, rubric, rows) {
  const { learnt } = finaliser(graded(students, rubric))(decided(rows));
  return rows.map((each) => (learnt.has(each) ? { ...each, about: learnt.get(each) } : each));
}

export function finalise(students, rubric, rows) {
  return finaliser(graded(students, rubric))(decided(madeFor(students, rubric, rows))).results;
}

/** The codes of the notices that hold a total back. */
export const heldBy = ({ notices }) => notices.flatMap(({ code, state }) => (state === 'holds' ? code : []));

export function row(student, written, value, comment = 'Seen.') {
  const item = ITEMS[written] ?? written;
  return { student: student === '*' ? EVERYONE : student, item, value, amount: amountOf(value, item), comment };
}

const IDS = ['ann', 'bob', 'cy'];
const verdict = fc.constantFrom('passed', 'passed', 'wrong-layout', 'wrong-output', 'crashed', 'error', 'undecided');
const states = fc.record({
  small: verdict,
  large: verdict,
  Lint: fc.constantFrom('met', 'not-met', 'no-code', 'command-failed', 'unchecked'),
  Bans: fc.constantFrom('met', 'not-met', 'no-code'),
});

export const anyClass = fc.tuple(...IDS.map((id) => states.map((each) => outcomes(id, each))));

const value = fc.oneof(
  fc.constantFrom('excused', ''),
  fc.nat(6).map((halves) => `${halves / 2}`),
  fc.nat(4).map((quarters) => `${25 * quarters}%`),
);
const item = fc.constantFrom('small', 'large', 'Lint', 'Bans', 'Design', 'total');

export const anyRows = fc.uniqueArray(
  fc.tuple(fc.constantFrom(...IDS), item, value).map((cells) => row(...cells)),
  { selector: (each) => `${each.student} ${each.item}`, maxLength: 8 },
);

export const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });

/** Rows from lines of overrides.csv that have no quotes. */
export function decisions(...lines) {
  return lines.map((line) => {
    const [student, item, written, comment = ''] = line.split(',');
    return row(student, item, written, comment);
  });
}
