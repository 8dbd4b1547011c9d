const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 10_000;

/** A bar on a terminal, and a line now and then in a log. */
export function progressBar(verb: string): (done: number, total: number) => void {
  const { stderr } = process;
  const drawn = stderr.isTTY && process.env.TERM !== 'dumb';
  let shownAt = drawn ? -Infinity : performance.now();
  return (done, total) => {
    if (done === total) {
      if (drawn) stderr.write('\r\x1b[K');
      return;
    }
    if (performance.now() - shownAt < (drawn ? REDRAW_MS : LOG_EVERY_MS)) return;
    shownAt = performance.now();
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
    stderr.write(drawn ? `\r${verb} ${bar} ${done}/${total}` : `${verb} ${done}/${total}\n`);
  };
}
