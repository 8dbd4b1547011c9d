import { describe, expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { example, folder, grade, NIM_SPEC } from '../support/nim.js';

describe.concurrent('in nim grade', () => {
  const points = ({ checks }) => checks.reduce((sum, { score }) => sum + score, 0);

  test('the Nim spec totals 20, with all 5 for clean code and none for a missing, empty or broken file', async (context) => {
    need(context, 'python3');
    const sources = {
      clean: example('correct'),
      crlf: `\ufeff${example('handout-spacing').replaceAll('\n', '\r\n')}`,
      untidy: example('untidy'),
      signed: `# Zoë Example\n${example('correct')}`,
      empty: '\n',
      comments: '# Project 2: Nim. I will write this later, I promise.\n',
      python2: `${example('correct')}print "bye"\n`,
    };
    const files = Object.entries(sources).map(([id, source]) => [
      `class/${id === 'signed' ? 'Zoë Example' : id}/proj02.py`,
      source,
    ]);
    const { students } = await grade(folder({ ...Object.fromEntries(files), 'class/missing/': '' }), [], {
      spec: NIM_SPEC,
    });
    expect(Object.fromEntries(Object.entries(students).map(([id, result]) => [id, points(result)]))).toEqual({
      clean: 5,
      crlf: 5,
      untidy: 1,
      'Zoë Example': 4.5,
      empty: 0,
      comments: 0,
      python2: 0,
      missing: 0,
    });
    expect(students.clean).toMatchObject({ score: 20, maxScore: 20 });
    expect(students.clean.checks.flatMap(({ findings }) => findings)).toEqual([]);
    expect(students.python2.checks[0].findings).toEqual([
      { file: 'proj02.py', line: 72, message: expect.stringContaining('Missing parentheses') },
    ]);
    expect(students.untidy.checks.at(-1)).toMatchObject({
      score: 0,
      maxScore: 0,
      findings: [{ file: 'proj02.py', line: 9, review: true }],
    });
  });
});
