// A small interactive program, to show transcript tests on.
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';

if (process.argv.length > 2) {
  console.error(`todo: unknown option ${process.argv[2]}`);
  process.exit(2);
}

const items = [];
const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: 'todo> ' });
console.log(`List ${randomUUID().slice(0, 8)}. Commands: add TEXT, done NUMBER, list, quit.`);
lines.prompt();
for await (const line of lines) {
  const [command, ...words] = line.split(' ');
  if (command === 'quit') break;
  if (command === 'add') console.log(`Added item ${items.push(words.join(' '))}.`);
  else if (command === 'done' && items[words[0] - 1]) console.log(`Done: ${items.splice(words[0] - 1, 1)}`);
  else if (command === 'list')
    console.log(items.map((item, index) => `${index + 1}. ${item}`).join('\n') || 'Nothing to do.');
  else console.log('I do not understand.');
  lines.prompt();
}
lines.close();
