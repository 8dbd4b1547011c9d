import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeLine } from '../../src/compare/pattern.ts';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith } from '../support/cases.js';
import { holds } from '../support/outcomes.js';

const exited = (status) => ({ kind: 'exited', status });

const anyText = fc
  .array(fc.string({ maxLength: 12 }), { maxLength: 5 })
  .map((lines) => lines.map((line) => `${line}\n`).join(''));
const expecting = (text) => ({ ...caseWith({ expect: '' }), transcript: { text: text.replace(/.+/g, escapeLine) } });

test('a run that prints just what is expected passes, and fails with one more line of text', () => {
  holds(anyText, (text) => {
    expect(judge(expecting(text), runWith(text)).verdict).toBe('passed');
    expect(judge(expecting(text), runWith(`${text}more\n`)).verdict).toBe('wrong-output');
  });
});

test('whatever was printed, a run that did not end well never passes, and our own failure is an error', () => {
  const ending = fc.constantFrom(
    exited(1),
    { kind: 'too-much-output' },
    { kind: 'out-of-memory' },
    { kind: 'waiting' },
  );
  holds(anyText, ending, (text, ending) => {
    expect(judge(expecting(text), runWith(text, { ending })).verdict).not.toMatch(/passed|wrong-layout|error/);
    expect(judge(expecting(text), runWith(text, { ending: { kind: 'error', reason: 'Ours.' } })).verdict).toBe('error');
  });
});
