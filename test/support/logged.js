import { join } from 'node:path';
import { execa } from 'execa';
import { DOUBLER, folder, grade, nim, read, until, write } from './nim.js';

/** A class whose programs log each run, and wait while a file `hold` is there. */
export function logged({ count = 3, ownTmp = false } = {}) {
  const cwd = folder();
  const source = (id) =>
    `echo ${id} >> ${cwd}/runs; while [ ${id} = s2 ] && [ -e ${cwd}/hold ]; do sleep 0.05; done; ${id === 's1' ? DOUBLER.wrong : DOUBLER.right}`;
  write(cwd, {
    'spec.yaml': DOUBLER.spec,
    runs: '',
    'tmp/': '',
    ...Object.fromEntries(Array.from({ length: count }, (_, n) => [`class/s${n}/main.sh`, source(`s${n}`)])),
  });
  const flags = ['--sandbox', 'none', '--jobs', '1'];
  const options = ownTmp ? { env: { TMPDIR: join(cwd, 'tmp') } } : {};
  const regrade = async (...args) => {
    write(cwd, { runs: '' });
    return {
      ...(await grade(cwd, [...flags, ...args], options)),
      ran: read(cwd, 'runs').replaceAll('\n', ' ').trim(),
    };
  };
  const startHeld = async () => {
    write(cwd, { hold: '' });
    const running = nim(['grade', 'spec.yaml', 'class', ...flags], { cwd, ...options });
    await until(() => read(cwd, 'runs').includes('s2'));
    return { running, release: () => execa('rm', [join(cwd, 'hold')]) };
  };
  return { cwd, regrade, startHeld };
}
