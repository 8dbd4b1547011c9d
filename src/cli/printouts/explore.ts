import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import type { Exploration, Fault } from '../../explore/types.ts';
import { inputsInWords, studentInWords } from '../../report/facts.ts';
import { failureLines } from '../../report/terminal/failure.ts';
import type { Paint } from '../../report/terminal/style.ts';

export function explorationReport(exploration: Exploration, paint: Paint): string {
  const { faults, students, runs, seed, leftOut, leftOutInput = [] } = exploration;
  const nameOf = (id: string) => {
    const name = students?.find((student) => student.id === id)?.name ?? id;
    return visible(studentInWords({ id, name }));
  };
  const sections = faults.map((fault, index) => {
    const title = students ? `Fault ${index + 1}: ${plural(fault.students.length, 'student')}` : 'A difference';
    return [
      paint('red', `── ${title}, after ${plural(fault.input.length, 'input')} ──`),
      ...(students ? [fault.students.map(nameOf).join(', '), ''] : []),
      ...faultLines(fault, paint),
      '',
    ];
  });
  const count = (status: string) => students?.filter((student) => student.status === status).length ?? 0;
  const nothing = `no difference in ${plural(runs, 'run')}`;
  const closing = students
    ? [
        `${plural(count('differs'), 'student passes', 'students pass')} every case and still ${count('differs') === 1 ? 'differs' : 'differ'} from the reference. No grade was changed.`,
        `${count('no-difference')} showed ${nothing} each, and ${count('fails-cases')} fail a case already (seed ${seed}).`,
        ...students
          .filter(({ status }) => status === 'error')
          .map(({ id, message = '' }) => `${nameOf(id)} could not be explored: ${visible(message)}`),
      ]
    : [
        faults.length > 0
          ? `Found within ${plural(runs, 'run')} (seed ${seed}).`
          : `There is ${nothing} (seed ${seed}). That is evidence, not proof: --runs tries more.`,
      ];
  const cut =
    leftOut > 0
      ? [
          `The reference itself failed in ${plural(leftOut, 'run')}. The inputs that made it fail were left out.`,
          `The shortest was: ${inputsInWords(leftOutInput)}`,
        ]
      : [];
  return textOf([...sections.flat(), ...closing, ...cut]);
}

function faultLines({ input, expected, result }: Fault, paint: Paint): string[] {
  const lines = failureLines(result, undefined, { paint, contextLines: 24, isBrief: true });
  const at = result.mismatch?.expectedLine ?? 1;
  const nearby = expected.split('\n').slice(Math.max(0, at - 3), at + 2);
  return [
    ...lines,
    'At that point the reference shows:',
    ...nearby.filter((line) => line !== '').map((line) => `  ${paint('dim', '│')} ${visible(line)}`),
    `Input: ${inputsInWords(input)}`,
  ];
}
