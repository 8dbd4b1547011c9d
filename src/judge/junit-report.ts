// Reads a JUnit XML report that a student's process may have written. No entity is expanded, and nothing is fetched.
import { SaxesParser } from 'saxes';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';

interface ReportedTest {
  name: string;
  state: 'passed' | 'wrong-output' | 'crashed' | 'skipped';
  message: string;
}

const STATES: Record<string, ReportedTest['state']> = { failure: 'wrong-output', error: 'crashed', skipped: 'skipped' };
const MAX_DETAIL_LINES = 8;

/** Throws if it is not well-formed. Tests that share a name are numbered. */
export function readJunit(xml: string): ReportedTest[] {
  const tests: ReportedTest[] = [];
  const counts = new Map<string, number>();
  let test: ReportedTest | undefined;
  let wantsText = false;
  const parser = new SaxesParser();
  parser.on('opentag', ({ name: tag, attributes }) => {
    const { classname, name, message = '', status, result } = attributes;
    if (tag === 'testcase') {
      const full = [classname, name].filter(Boolean).join('.');
      const count = (counts.get(full) ?? 0) + 1;
      counts.set(full, count);
      // GoogleTest says so in attributes.
      const state = status === 'notrun' || result === 'skipped' ? 'skipped' : 'passed';
      test = { name: count > 1 ? `${full} (${count})` : full, state, message: '' };
      tests.push(test);
    } else if (test?.state === 'passed' && Object.hasOwn(STATES, tag)) {
      Object.assign(test, { state: STATES[tag], message: brief(message) });
      wantsText = message === '';
    }
  });
  const onText = (text: string) => {
    if (test && wantsText) test.message ||= brief(text);
  };
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('closetag', ({ name }) => {
    wantsText = false;
    if (name === 'testcase') test = undefined;
  });
  parser.write(xml).close();
  return tests;
}

export function brief(text: string): string {
  return linesOf(text.trim())
    .slice(0, MAX_DETAIL_LINES)
    .map((line) => shorten(line, 300))
    .join('\n');
}
