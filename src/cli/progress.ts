const BAR_WIDTH = 30;
const REDRAW_MS = 100;
const LOG_EVERY = 50;
const NOTICE_AFTER_MS = 3000;
const ERASE_LINE = '\r\x1b[K';

/** A bar on a terminal, and a line now and then in a log. */
export function progressBar(verb: string): (done: number, total: number) => void {
  const { stderr } = process;
  if (!canDraw()) {
    // By the count and not by the clock, so that a busy machine writes the same log as an idle one.
    return (done, total) => {
      if (done > 0 && done < total && done % LOG_EVERY === 0) stderr.write(`${verb} ${done}/${total}\n`);
    };
  }
  let shownAt = -Infinity;
  return (done, total) => {
    if (done === total) stderr.write(ERASE_LINE);
    else if (performance.now() - shownAt >= REDRAW_MS) {
      shownAt = performance.now();
      const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
      stderr.write(`\r${verb} ${bar} ${done}/${total}`);
    }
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
