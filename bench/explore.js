import { execa } from 'execa';
import { CORRECT, FAULTY } from '../test/support/faulty.js';
import { BIN, ENV, example, median, PYTHON, report, write } from './support.js';

export async function explore() {
  const run = async (source) => {
    const cwd = write('explore', { 'proj02.py': source });
    const { stdout, durationMs } = await execa(
      process.execPath,
      [BIN, 'explore', 'builtin:nim', '--format', 'json', '--', PYTHON, 'proj02.py'],
      { cwd, env: ENV, reject: false },
    );
    return { fault: JSON.parse(stdout).faults[0], seconds: durationMs / 1000 };
  };
  const found = [];
  for (const [name, source] of Object.entries(FAULTY)) {
    const result = await run(source);
    if (result.fault) found.push(result);
    if (!result.fault || process.env.VERBOSE) {
      console.log(`  ${name}: ${result.fault?.input.join(' ') ?? 'not found'} (${result.seconds.toFixed(1)} s)`);
    }
  }
  const correct = [];
  for (const source of [CORRECT, example('handout-spacing'), example('untidy')]) correct.push(await run(source));
  const [total, accused] = [Object.keys(FAULTY).length, correct.filter(({ fault }) => fault).length];
  const slowest = Math.max(...found.map(({ seconds }) => seconds));
  report(
    'explore: faulty solutions found',
    `${found.length} of ${total}, median ${median(found.map(({ fault }) => fault.input.length))} inputs`,
    '90%',
    found.length >= 0.9 * total,
  );
  report(
    'explore: time to find one',
    `median ${median(found.map(({ seconds }) => seconds)).toFixed(1)} s, at most ${slowest.toFixed(1)} s`,
    '10 s',
    slowest <= 10,
  );
  report(
    'explore: correct solutions accused',
    `${accused} of ${correct.length}, ${median(correct.map(({ seconds }) => seconds)).toFixed(1)} s each`,
    'none',
    accused === 0,
  );
}
