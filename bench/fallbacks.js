// The two fallbacks against the exact driver, on classes of which 30% fail.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { gradeBy, inTurns, PYTHON, report, write } from './support.js';

const TARGET = 1.5;
const FALLBACKS = ['guess', 'no-terminal'];

const USUAL = { prompt: 'Number: ', start: 0, count: 3, status: 0 };
/** Three in every ten students. */
const FAULTS = [{ start: 1 }, { prompt: 'number:', count: 2 }, { status: 1 }];
const MIXED = [{}, {}, {}, {}, {}, { sleepMs: 300 }, { letterMs: 20 }];

const python = ({ prompt, start, count, status, sleepMs = 0, letterMs = 0 }) => `import sys, time
def show(text):
    for piece in ${letterMs ? 'text' : '[text]'}:
        print(piece, end="", flush=True)
        ${letterMs ? `time.sleep(${letterMs / 1000})` : ''}
show("Adder\\n")
${sleepMs ? `time.sleep(${sleepMs / 1000})` : ''}
total = ${start}
for _ in range(${count}):
    show("${prompt}")
    total += int(input())
show(f"Sum: {total}\\n")
sys.exit(${status})
`;

const c = ({ prompt, start, count, status, sleepMs = 0, letterMs = 0 }) => `#include <stdio.h>
#include <unistd.h>
void show(const char *text) {
  ${letterMs ? `for (; *text; text++) { putchar(*text); fflush(stdout); usleep(${letterMs * 1000}); }` : 'printf("%s", text);'}
}
int main(void) {
  int total = ${start}, number = 0;
  show("Adder\\n");
  ${sleepMs ? `usleep(${sleepMs * 1000});` : ''}
  for (int turn = 0; turn < ${count}; turn++) { show("${prompt}"); scanf("%d", &number); total += number; }
  printf("Sum: %d\\n", total);
  return ${status};
}
`;

const IN_PYTHON = { source: python, submission: { files: ['main.py'], run: `${PYTHON} main.py` } };
const IN_C = { source: c, submission: { files: ['main.c'], build: 'gcc main.c -o main', run: './main' } };
const CLASSES = {
  'Python, some slow': { ...IN_PYTHON, size: 40, habits: MIXED },
  'Python, all quick': { ...IN_PYTHON, size: 100, habits: [{}] },
  'C, some slow': { ...IN_C, size: 40, habits: MIXED },
};

const CASES = [
  [1, 2, 3],
  [10, 20, 30],
].flatMap((input, index) => {
  const sum = `Sum: ${input[0] + input[1] + input[2]}`;
  const expect = `Adder\n${input.map((each) => `Number: ${each}\n`).join('')}${sum}\n`;
  return [
    { name: `whole ${index}`, input, expect },
    { name: `contains ${index}`, input, contains: [sum] },
  ];
});

export async function fallbacks() {
  for (const [name, kind] of Object.entries(CLASSES)) {
    const folder = writeClass(name, kind);
    const { time, ratio, figure } = await inTurns(onEachDriver(folder, kind.size), 3);
    report(`${name}: ${kind.size} × 4, exact`, time('auto'));
    for (const driver of FALLBACKS) {
      report(`  --driver ${driver}`, figure(driver, 'auto'), `${TARGET} ×`, ratio(driver, 'auto') <= TARGET);
    }
  }
}

function writeClass(name, { source, submission, size, habits }) {
  const files = Array.from({ length: size }, (_, index) => [
    `class/${100 + index}/${submission.files[0]}`,
    // Blank lines make each distinct, so that no run is reused.
    source({ ...USUAL, ...FAULTS[index % 10], ...habits[index % habits.length] }) + '\n'.repeat(index),
  ]);
  return write(name, { ...Object.fromEntries(files), 'spec.yaml': JSON.stringify({ submission, cases: CASES }) });
}

/** Each way throws unless it gives the exact driver's verdicts. All start cold, as on the systems that need a fallback. */
function onEachDriver(folder, size) {
  let exact;
  const gradeWith = async (driver) => {
    const flags = ['--sandbox', 'none', '--cold', '--driver', driver];
    const { seconds, results } = await gradeBy(join(folder, 'spec.yaml'), join(folder, 'class'), ...flags);
    const verdicts = results.map(({ cases }) => cases.map(({ verdict }) => verdict));
    exact ??= verdicts;
    assert.deepEqual(verdicts, exact);
    assert.equal(verdicts.filter((own) => own.some((verdict) => verdict !== 'passed')).length, (size * 3) / 10);
    return seconds;
  };
  return Object.fromEntries(['auto', ...FALLBACKS].map((driver) => [driver, () => gradeWith(driver)]));
}
