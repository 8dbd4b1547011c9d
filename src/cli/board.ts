// `nim play --board`: the person's terminal, lent to the game.
import { onExit } from 'signal-exit';
import { INTERRUPT, pressesIn } from '../base/terminal/keys.ts';
import { USUAL_SIZE } from '../base/terminal/size.ts';
import { UserError } from '../base/user-error.ts';
import { drawBoard } from '../engine/board/draw.ts';
import { newBoard, press } from '../engine/board/state.ts';
import type { GameOptions } from '../engine/game.ts';
import { paintFor } from './print.ts';

// The alternate screen, with no cursor and no wrapping; and all that undone.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';

/** Gives the exit status. */
export async function playOnBoard(options: GameOptions): Promise<0 | 130> {
  const { stdin, stdout } = process;
  if (!stdin.isTTY || !stdout.isTTY) {
    throw new UserError(
      'The board needs a terminal, and here input or output is a pipe or a file. Use `nim play` without --board.',
    );
  }
  let board = newBoard(options);
  const draw = () => {
    const size = { columns: stdout.columns || USUAL_SIZE.columns, rows: stdout.rows || USUAL_SIZE.rows };
    const rows = drawBoard(board, size, paintFor(stdout));
    stdout.write(
      `\x1b[H${rows.map((row) => `\x1b[K${row}`).join('\r\n')}${rows.length < size.rows ? '\r\n\x1b[J' : ''}`,
    );
  };
  const enter = () => {
    stdin.setRawMode(true);
    stdout.write(ENTER);
    draw();
  };
  const leave = () => {
    stdout.write(LEAVE);
    stdin.setRawMode(false);
  };
  const unhook = onExit(leave);
  stdout.on('resize', draw);
  enter();
  try {
    // The stream must outlive the loop, or the terminal could not be put back.
    for await (const bytes of stdin.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
      for (const key of pressesIn(bytes).map((each) => (each.length === 1 ? each.toLowerCase() : each))) {
        if (key === INTERRUPT) return 130;
        if (key === 'Ctrl-Z' && process.platform !== 'win32') {
          leave();
          // As the terminal would, stop the whole job. This returns once it is continued.
          process.kill(0, 'SIGTSTP');
          enter();
        }
        board = press(board, key);
        if (board.hasLeft) return 0;
      }
      draw();
    }
    return 0;
  } finally {
    unhook();
    stdout.off('resize', draw);
    leave();
    stdin.destroy();
  }
}
