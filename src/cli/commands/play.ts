import { createInterface } from 'node:readline';
import { InvalidArgumentError, Option } from 'commander';
import { COMPUTERS } from '../../engine/computer.ts';
import { ASSIGNMENT, type GameOptions, nimGame } from '../../engine/game.ts';
import type { Define } from '../invocation.ts';
import { seedNumber, wholeNumber } from '../option-values.ts';

export const define: Define = (nim, invocation) => {
  nim
    .command('play')
    .summary('play Nim against the computer; try it with --board')
    .description(
      'Play Nim against the computer. Whoever takes the last stone wins. Ctrl-D or Ctrl-C leaves. For a full-screen game, add --board.',
    )
    .option('--board', 'draw the piles as stones, and play by arrow keys, with hints and undo')
    .addOption(
      new Option(
        '--computer <kind>',
        'how the computer plays; simple takes one stone, from the other pile if it can, and optimal never misses a win',
      )
        .choices(COMPUTERS)
        .default(ASSIGNMENT.computer),
    )
    .addOption(
      new Option('--piles <sizes>', 'the number of stones in each pile, or random for two piles of 3 to 5')
        .argParser(parsePiles)
        .default(ASSIGNMENT.piles, '5,5'),
    )
    .option('--max-take <n>', 'the most stones that one move may take', wholeNumber(1, 999), ASSIGNMENT.maxTake)
    .option('--seed <n>', 'make the random choices repeatable', seedNumber)
    .addHelpText(
      'after',
      '\nExamples:\n  nim play\n  nim play --board\n  nim play --computer random --piles random\n  nim play --computer optimal --piles 3,4,5 --max-take 5',
    )
    .action(async (options: Omit<GameOptions, 'seed'> & { seed?: number; board?: boolean }) => {
      const seeded = { ...options, seed: options.seed ?? Math.floor(Math.random() * 2 ** 31) };
      if (options.board) invocation.status = await (await import('../board.ts')).playOnBoard(seeded);
      else await play(seeded);
    });
};

async function play(options: GameOptions): Promise<void> {
  const game = nimGame(options);
  process.on('SIGINT', () => {
    process.stdout.write('\n');
    process.exit(130);
  });
  let step = game.start();
  process.stdout.write(step.output);
  // The terminal does the echoing and the line editing, so piped input is never echoed.
  for await (const line of createInterface({ input: process.stdin, terminal: false, crlfDelay: Infinity })) {
    if (step.state) step = game.answer(step.state, line);
    process.stdout.write(step.output);
    if (!step.state) break;
  }
  if (step.state) process.stdout.write('\n');
  process.stdin.destroy();
}

function parsePiles(value: string): GameOptions['piles'] {
  if (value === 'random') return value;
  if (/^[1-9]\d{0,2}(?:, ?[1-9]\d{0,2}){0,19}$/.test(value)) return value.split(',').map(Number);
  throw new InvalidArgumentError('Write up to 20 sizes from 1 to 999 with commas between, such as 3,4,5, or random.');
}
