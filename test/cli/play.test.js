import { expect, test } from 'vitest';
import { BIN, nim, until } from '../support/nim.js';
import { replay } from '../support/replay.js';

test('plays piped input, and never echoes it', async () => {
  const { stdout, exitCode } = await nim(['play', '--piles', '1', '--max-take', '1'], { input: '1\r\n1\r\n1\r\n0' });
  expect(stdout).toContain(
    'Choose a pile (1): Choose stones to remove from pile: Player -> Remove 1 stones from pile 1\nPile 1: 0\nPlayer wins!',
  );
  expect(stdout).toMatch(/1=yes\) Thanks for playing! See you again soon!\n$/);
  expect(exitCode).toBe(0);
});

test('leaves cleanly on Ctrl-D', async () => {
  const result = await replay(['node', BIN, 'play'], { input: [1], expect: '{{lines}}\nChoose a pile (1 or 2):' });
  expect(result.verdict).toBe('passed');
});

test('leaves cleanly on Ctrl-C', async () => {
  const game = nim(['play'], { stdin: 'pipe' });
  let shown = '';
  game.stdout.on('data', (chunk) => (shown += chunk));
  await until(() => shown.endsWith('1=yes) '));
  game.kill('SIGINT');
  expect(await game).toMatchObject({ exitCode: 130, stderr: '' });
});
