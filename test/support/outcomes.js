// Generated classes, for the properties of scoring.
import fc from 'fast-check';
import { readAmount } from '../../src/store/override-values.ts';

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
    guesses: [],
    review: [],
    sources: [{ file: 'main.py', text: '' }],
  };
}

export function row(id, item, amount) {
  const target = item === 'total' ? { kind: 'total' } : { kind: 'part', name: item };
  return { place: `${id} ${item}`, id, target, value: amount ? JSON.stringify(amount) : '', amount, comment: 'Seen.' };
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

const amount = fc.oneof(
  fc.constantFrom('excused', undefined),
  fc.nat(6).map((halves) => ({ points: halves / 2 })),
  fc.nat(4).map((quarters) => ({ share: quarters / 4 })),
);
const item = fc.constantFrom('small', 'large', 'Lint', 'Bans', 'Design', 'total');

export const anyRows = fc.uniqueArray(
  fc.tuple(fc.constantFrom(...IDS), item, amount).map((cells) => row(...cells)),
  { selector: ({ place }) => place, maxLength: 8 },
);

export const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 300 });

/** Rows from lines of overrides.csv that have no quotes. */
export function decisions(...lines) {
  return lines.map((line, index) => {
    const [student, item, value, comment = ''] = line.split(',');
    const target = ['total', 'due'].includes(item) ? { kind: item } : { kind: 'part', name: item };
    const amount = readAmount(value, comment, target.kind);
    return { place: `row ${index + 1}`, id: student === '*' ? null : student, target, value, amount, comment };
  });
}
