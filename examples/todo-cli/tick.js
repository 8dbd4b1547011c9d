// A small full-screen program, to show keys, screens and steps on. It ticks off the lines of a file.
import { readFileSync, writeFileSync } from 'node:fs';
import { emitKeypressEvents } from 'node:readline';

const [file] = process.argv.slice(2);
const items = readFileSync(file, 'utf8').trim().split('\n');
const ticked = new Set();
let row = 0;

function draw() {
  const rows = items.map((item, index) => `${index === row ? '>' : ' '} [${ticked.has(index) ? 'x' : ' '}] ${item}`);
  console.log(`\x1b[H\x1b[2JSpace ticks, Enter saves.\n${rows.join('\n')}`);
}

function leave(message, status) {
  console.log(`\x1b[?1049l${message}`);
  process.exit(status);
}

emitKeypressEvents(process.stdin);
process.stdin.setRawMode(true).on('keypress', (_, key) => {
  if (key.ctrl && key.name === 'c') leave('Nothing saved.', 130);
  if (key.name === 'down') row = Math.min(row + 1, items.length - 1);
  if (key.name === 'up') row = Math.max(row - 1, 0);
  if (key.name === 'space' && !ticked.delete(row)) ticked.add(row);
  if (key.name === 'return') {
    writeFileSync(file, items.map((item, index) => (ticked.has(index) ? '' : `${item}\n`)).join(''));
    leave(`${items.length - ticked.size} left.`, 0);
  }
  draw();
});
process.stdout.write('\x1b[?1049h');
draw();
