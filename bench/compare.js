import { compare } from 'nim-grader';
import { report, seconds } from './support.js';

export async function comparison() {
  const lines = (word) => Array.from({ length: 100_000 }, (_, number) => `${word} ${number}`).join('\n');
  const patterns = [
    '{{any}}a{{any}}b{{any}}c',
    '{{/(a+)+b/}}',
    '{{any}}{{number}} x {{number}}',
    'a{{any}}a{{any}}a{{any}}z',
  ];
  const work = {
    '100,000 wholly different lines': () => compare(lines('expected'), lines('actual')),
    '100,000 lines searched for a pattern': () => compare('{{lines}}\nTotal: {{number}}\n{{lines}}', lines('actual')),
    'a 1 MB line against 4 patterns': () => patterns.map((pattern) => compare(pattern, 'a'.repeat(2 ** 20))),
  };
  for (const [name, run] of Object.entries(work)) {
    const taken = await seconds(run);
    report(name, `${taken.toFixed(2)} s`, '2 s', taken < 2);
  }
}
