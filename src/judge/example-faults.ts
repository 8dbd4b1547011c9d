// What is wrong with a doctest's example that did not show what it should. compare/doctest.ts decides whether it did.

import { linesOf, oneLine } from '../base/text/transcript.ts';
import { quote, shorten } from '../base/text/visible.ts';
import { type Example, outputMismatch, typeIn } from '../compare/doctest.ts';
import { DEFAULT_COMPARE, ignoringLayout } from '../compare/options.ts';
import { valueDifference } from '../compare/values/difference.ts';
import { type Notation, parseValue } from '../compare/values/literal.ts';
import { showsFailure } from '../languages/failures.ts';
import type { CallFault } from './call-faults.ts';
import type { CallRun } from './marks.ts';
import { differenceIn } from './parts.ts';
import { differenceInWords } from './value-words.ts';

export function exampleFault(example: Example, label: string, run: CallRun, notation: Notation): CallFault {
  const { printed: output, result, shown: { echoed = '', exception = '' } = {} } = run;
  const toRaise = example.exception && `raise ${brief(example.exception)}`;
  if (result.kind === 'raised') {
    const [type = ''] = result.types;
    const log = result.where || undefined;
    if (type === 'EOFError' && !toRaise) {
      return { verdict: 'wants-more-input', message: `${label} waited for input, and this case has none for it.`, log };
    }
    const did = `${label} ${showsFailure('exit', type) ? 'ended the whole program' : `raised ${brief(exception)}`}`;
    if (!toRaise) {
      const instead = example.want && `, but should show ${brief(example.want)}`;
      const verdict = showsFailure('outOfMemory', type) ? 'out-of-memory' : 'crashed';
      return { verdict, message: `${did}${instead}.`, log };
    }
    const note = typeIn(exception) === typeIn(example.exception) ? ' The type is right, but all the text counts.' : '';
    return { verdict: 'wrong-output', message: `${did}, but should ${toRaise}.${note}`, log };
  }

  const returned = `${label} ${example.code.includes('(') ? 'returned' : 'is'} ${brief(echoed) || 'nothing'}`;
  const did = output === echoed ? returned : `${label} printed ${quote(oneLine(output))}`;
  const got = shorten(output, 200);
  if (toRaise) return { verdict: 'wrong-output', message: `${did}, but should ${toRaise}.`, got };
  const printed = outputMismatch(example, output);
  const wrong = (...sentences: string[]): CallFault => ({
    verdict: 'wrong-output',
    message: sentences.join(' '),
    printed,
    got,
  });
  if (example.want === '') return wrong(`${did}, but should ${output === echoed ? 'return' : 'print'} nothing.`);
  const isOneLine = linesOf(example.want).length === 1;
  const expected = parseValue(example.want, notation);
  if (output === '') return wrong(`${label} returned and printed nothing, but should show ${brief(example.want)}.`);
  if (isOneLine && output === echoed) {
    const sentence = `${returned}, but should show ${brief(example.want)}.`;
    const actual = parseValue(echoed, notation);
    if (actual.type === 'string' && `${actual.content}\n` === example.want && expected.type === 'object') {
      return wrong(sentence, 'It returned the text instead of printing it.');
    }
    const difference = valueDifference(expected, actual, DEFAULT_COMPARE);
    if (/ \n/.test(example.want)) return wrong(sentence, 'The expected line has a space at its end, which counts.');
    if (!difference) return wrong(sentence, 'The values are alike, but a doctest compares how they are written.');
    return wrong(
      sentence,
      ...(example.want.includes('...') ? [] : differenceInWords(difference, notation, DEFAULT_COMPARE)),
    );
  }
  if (isOneLine && expected.type === 'string' && output === `${expected.content}\n`) {
    return wrong(`${did}, but should return ${brief(example.want)}.`, 'It printed the value instead of returning it.');
  }
  if (!printed) return wrong(`${did}, but should show ${brief(example.want)}.`);
  const isLayout = echoed === '' && !outputMismatch(example, output, ignoringLayout(DEFAULT_COMPARE));
  return {
    verdict: isLayout ? 'wrong-layout' : 'wrong-output',
    message: `In ${label}: ${printed.diagnosis}`,
    printed,
    got: differenceIn(printed),
  };
}

function brief(text: string): string {
  return shorten(oneLine(text), 200);
}
