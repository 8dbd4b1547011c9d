import { execa } from 'execa';
import { disguised, programFor } from '../test/support/programs.js';
import { BIN, ENV, PEAK, report, write } from './support.js';

const FUNCTIONS = 10;
const COPIES = 10;
const CPU = 'data:text/javascript,process.on("exit",()=>console.error("cpu",...Object.values(process.cpuUsage())))';

export async function similar() {
  const [small, large] = [await compare(600), await compare(6000)];
  const ratio = large.seconds / small.seconds;
  report('similar: 600 programs of 100 lines', `${small.seconds.toFixed(1)} s`, '10 s', small.seconds < 10);
  report('similar: 6,000', `${large.seconds.toFixed(1)} s, ${ratio.toFixed(1)} × the time`, '15 ×', ratio < 15);
  report('similar: CPU time', `${small.cpuSeconds.toFixed(1)} s and ${large.cpuSeconds.toFixed(1)} s`);
  report('similar: peak memory', `${large.megabytes} MB`, '1 GB', large.megabytes < 1024);
  const found = small.found + large.found;
  report('similar: disguised copies ranked first', `${found} of ${2 * COPIES}`, 'all', found === 2 * COPIES);
}

async function compare(count) {
  const files = Array.from({ length: count }, (_, index) =>
    index < COPIES
      ? [`${index + COPIES}-copy/proj02.py`, disguised(index + COPIES, FUNCTIONS)]
      : [`${index}/proj02.py`, programFor(index, FUNCTIONS)],
  );
  const folder = write(`similar-${count}`, Object.fromEntries(files));
  const args = ['--import', PEAK, '--import', CPU, BIN, 'similar', 'builtin:nim', folder, '--format', 'json'];
  const { stdout, stderr, durationMs } = await execa(process.execPath, args, { env: ENV, extendEnv: false });
  const first = JSON.parse(stdout).pairs.slice(0, COPIES);
  const [, user, system] = /cpu (\d+) (\d+)/.exec(stderr).map(Number);
  return {
    cpuSeconds: (user + system) / 1e6,
    seconds: durationMs / 1000,
    megabytes: Math.round(/peak (\d+)/.exec(stderr)[1] / 1024),
    found: first.filter(({ students: [a, b] }) => Number.parseInt(a, 10) === Number.parseInt(b, 10)).length,
  };
}
