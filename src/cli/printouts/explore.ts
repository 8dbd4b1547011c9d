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
  const lines = faults.flatMap((fault, index) => {
    const title = students ? `Fault ${index + 1}: ${plural(fault.students.length, 'student')}` : 'A difference';
    return [
      paint('red', `── ${title}, after ${plural(fault.input.length, 'input')} ──`),
      ...(students ? [fault.students.map(nameOf).join(', '), ''] : []),
      ...faultLines(fault, paint),
      '',
    ];
  });
  const nothing = `no difference in ${plural(runs, 'run')}`;
  if (students) {
    const having = (status: string) => students.filter((student) => student.status === status);
    const differing = having('differs').length;
    lines.push(
      `${plural(differing, 'student passes', 'students pass')} every case and still ${differing === 1 ? 'differs' : 'differ'} from the reference. No grade was changed.`,
      `${having('no-difference').length} showed ${nothing} each, and ${having('fails-cases').length} fail a case already (seed ${seed}).`,
      ...having('error').map(({ id, message = '' }) => `${nameOf(id)} could not be explored: ${visible(message)}`),
    );
  } else if (faults.length > 0) lines.push(`Found within ${plural(runs, 'run')} (seed ${seed}).`);
  else lines.push(`There is ${nothing} (seed ${seed}). That is evidence, not proof: --runs tries more.`);
  if (leftOut > 0) {
    lines.push(`The reference itself failed in ${plural(leftOut, 'run')}. The inputs that made it fail were left out.`);
    lines.push(`The shortest was: ${inputsInWords(leftOutInput)}`);
  }
  return textOf(lines);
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
