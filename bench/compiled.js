// Grading C and Java in the sandbox, against building and running the same programs bare.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { floorOf } from './floor.js';
import { gradeBy, inTurns, report, write } from './support.js';

const TARGET = 1.4;
const INPUTS = [
  [1, 2, 3],
  [10, 20, 30],
  [-4, 4, 0],
  [7, 7, 7],
];

/** Each asks for three numbers and adds them to `start`, which is wrong unless it is 0. */
const CLASSES = {
  C: {
    size: 300,
    io: 'pipe',
    submission: { files: ['main.c'], build: 'gcc -Wall main.c -o main', run: './main' },
    source: (start) => `#include <stdio.h>
int main(void) {
  int total = ${start}, number = 0;
  for (int turn = 0; turn < 3; turn++) { printf("Number: "); scanf("%d", &number); total += number; }
  printf("Sum: %d\\n", total);
  return 0;
}
`,
  },
  Java: {
    size: 24,
    io: 'terminal',
    submission: { files: ['Main.java'], build: 'javac Main.java', run: 'java Main' },
    source: (start) => `public class Main {
  public static void main(String[] args) {
    java.util.Scanner keyboard = new java.util.Scanner(System.in);
    int total = ${start};
    for (int turn = 0; turn < 3; turn++) { System.out.print("Number: "); total += keyboard.nextInt(); }
    System.out.println("Sum: " + total);
  }
}
`,
  },
};

const mostly = (index) => index % 4 > 0;
// A C program that fails is built and run again, to find the cause. The floor has no such work.
const PARTS = [
  ['C', 'all right', () => true],
  ['C', 'a quarter wrong', mostly],
  ['Java', 'a quarter wrong', mostly],
];

export function compiledClass(name, size, isRight = mostly) {
  const { io, submission, source } = CLASSES[name];
  const ids = Array.from({ length: size }, (_, index) => `${100 + index}`);
  const sources = Object.fromEntries(
    ids.map((id, index) => [`${id}/${submission.files[0]}`, `${source(isRight(index) ? 0 : 1)}// Variant ${id}\n`]),
  );
  const cases = INPUTS.map((input, index) => ({ name: `${index}`, io, input, expect: expected(input, io) }));
  const spec = join(write(`${name}/spec`, { 'spec.yaml': JSON.stringify({ submission, cases }) }), 'spec.yaml');
  return { ids, sources, spec, graded: write(`${name}/class-${size}`, sources) };
}

export async function compiled() {
  for (const [name, how, isRight] of PARTS) {
    const { size, submission } = CLASSES[name];
    const { ids, sources, spec, graded } = compiledClass(name, size, isRight);
    // The floor leaves what it builds beside the source, so it has a copy of its own.
    const bare = write(`${name}/bare`, sources);
    const floor = floorOf(
      ids.map((id) => join(bare, id)),
      [submission.build, `${submission.run} <`],
      INPUTS,
    );
    const sandbox = async () => {
      const { seconds, results } = await gradeBy(spec, graded, '--sandbox', 'bubblewrap');
      assert.deepEqual(
        results.map(({ score }) => score),
        ids.map((_, index) => (isRight(index) ? INPUTS.length : 0)),
      );
      return seconds;
    };
    const { time, ratio, figure } = await inTurns({ floor, sandbox }, 3);
    report(`floor: ${size} ${name} × ${INPUTS.length}, ${how}`, time('floor'));
    report('  grade, sandbox', figure('sandbox', 'floor'), `${TARGET} ×`, ratio('sandbox', 'floor') <= TARGET);
  }
}

function expected(input, io) {
  const asked = input.map((each) => (io === 'pipe' ? 'Number: ' : `Number: ${each}\n`));
  return `${asked.join('')}Sum: ${input.reduce((sum, each) => sum + each)}\n`;
}
