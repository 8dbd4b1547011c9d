const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 10_000;
const NOTICE_AFTER_MS = 3000;
const ERASE_LINE = '\r\x1b[K';

/** A bar on a terminal, and a line now and then in a log. */
export function progressBar(verb: string): (done: number, total: number) => void {
  const { stderr } = process;
  const drawn = canDraw();
  let shownAt = drawn ? -Infinity : performance.now();
  return (done, total) => {
    if (done === total) {
      if (drawn) stderr.write(ERASE_LINE);
      return;
    }
    if (performance.now() - shownAt < (drawn ? REDRAW_MS : LOG_EVERY_MS)) return;
    shownAt = performance.now();
    const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
    stderr.write(drawn ? `\r${verb} ${bar} ${done}/${total}` : `${verb} ${done}/${total}\n`);
  };
}

/** Says on a terminal why nothing appears, once the work has taken a while. */
export async function withNotice<Result>(notice: string, work: Promise<Result>): Promise<Result> {
  if (!canDraw()) return work;
  let isShown = false;
  const timer = setTimeout(() => {
    isShown = true;
    process.stderr.write(notice.slice(0, (process.stderr.columns || 80) - 1));
  }, NOTICE_AFTER_MS);
  return work.finally(() => {
    clearTimeout(timer);
    if (isShown) process.stderr.write(ERASE_LINE);
  });
}

function canDraw(): boolean {
  return process.stderr.isTTY && process.env.TERM !== 'dumb';
}
