// What a student kit says, and the script that starts its copy of this tool.
import { typedLine } from '../base/command.ts';
import { isGlob } from '../base/disk/globs.ts';
import { KIT_TOOL_FOLDER, KIT_WORK_FOLDER } from '../base/kit.ts';
import { listOf } from '../base/text/words.ts';
import { doctestFileOf, type Spec } from '../spec/types.ts';

export const PAGE_NAME = 'check.html';
const NODE_NEEDED = 'Node 20.19 or later';

/** The command that is the same on every system, and its like for those who have installed nim. */
export function kitCommands(spec: Spec, specName: string): { own: string; installed: string } {
  const file = loneFile(spec);
  const work = file === undefined ? 'YOUR-FOLDER' : `PATH/TO/${file}`;
  return {
    own: typedLine(['node', KIT_TOOL_FOLDER, work]),
    installed: typedLine(['nim', 'test', specName, '--submission', work]),
  };
}

export function kitGuide(spec: Spec, specName: string, { hasPage = false } = {}): string {
  const file = loneFile(spec);
  const files = spec.submission?.files ?? [];
  const calling = spec.cases.filter(({ kind, hidden }) => kind === 'calls' && !hidden);
  const marks = calling.every(doctestFileOf) ? '' : ', "=>" what it returns, and "!!" an error';
  const whatItDoes =
    calling.length > 0
      ? `It tries your code, and shows the first difference. ">>>" marks a call${marks}.`
      : 'It runs your program, types the answers, and shows the first line that differs.';
  const copy =
    file === undefined
      ? `Make a folder called ${KIT_WORK_FOLDER} in this one, and copy ${files.length > 0 ? listOf(files, 'and') : 'your files'} into it.`
      : `Copy your ${file} into this folder.`;
  const page = `
The easy way: open ${PAGE_NAME} in your browser, and drop your work on it. There is nothing to install.
If the page says that it cannot check a case, or you would rather use a terminal:
`;
  return `${spec.name}

This folder checks your work before you hand it in. It sends nothing to anyone.
${hasPage ? page : ''}
1. Install ${NODE_NEEDED} from https://nodejs.org. You do this only once.
   You also need the language of your course, such as Python or a C compiler.

2. If this folder came as a zip, unpack it. On Windows, right-click the zip and choose "Extract All".

3. ${copy}

4. Open a terminal in this folder.
   Windows: click the address bar of the folder's window, type cmd and press Enter.
   macOS:   open Terminal, type cd and a space, drag this folder into the window, and press Enter.
   Linux:   right-click in the folder, and choose "Open in Terminal".

5. Type this, and press Enter:

    ${exampleLine(spec)}

${whatItDoes}
"expected" is what should be there, and "actual" is what your code gave.
Fix that, copy your work here again, and repeat step 5. You are done when every case passes.
To save the copying, give the path of your work instead. Dragging it into the terminal types the path for you.

Grading may use more cases than these.

If it goes wrong
- "node" is not found or not recognized: do step 1, then close the terminal and open a new one.
- "Cannot find module": the terminal is in another folder. Do steps 2 and 4 again.
- "Cannot run" and a name such as python3, gcc or javac: install that, and open a new terminal.
- It says that there is no terminal here. On macOS or Linux, type this once, while you are online:
      npm install --prefix ${KIT_TOOL_FOLDER}
  On Windows, ask your teacher about WSL.

If nim is installed on your computer, this does the same: ${kitCommands(spec, specName).installed}
`;
}

/** Node runs it when it is given the tool's folder. It is written for old releases too, to tell them that they are. */
export function kitScript(spec: Spec, specName: string): string {
  const kit = { specName, tool: KIT_TOOL_FOLDER, file: loneFile(spec), line: exampleLine(spec) };
  return String.raw`import { existsSync, readdirSync, readFileSync, statSync } from 'fs';
import { basename, dirname, extname, join, relative, resolve } from 'path';
import { fileURLToPath } from 'url';

const kit = ${JSON.stringify(kit)};
const pathOf = (name) => join(dirname(fileURLToPath(import.meta.url)), name);
const kitsOwn = [kit.specName, 'README.txt', '${PAGE_NAME}', kit.tool].map((name) => pathOf('../' + name));
const [major, minor] = process.versions.node.split('.').map(Number);
const words = process.argv.slice(2);
const firstOption = words.concat('-').findIndex((word) => word.startsWith('-'));
const [named, options] = [words.slice(0, firstOption), words.slice(firstOption)];
// A name with spaces that was typed without quotes comes as several words.
const work = named.join(' ');

if (major < 20 || (major === 20 && minor < 19)) {
  refuse('This needs ${NODE_NEEDED}, and you have ' + process.versions.node + '. Get it from https://nodejs.org');
} else if (words[0] === 'test' && words.includes('--submission')) {
  // A report's "Run it again" line comes back here with the whole command.
  test(words.slice(1));
} else if (work === '') {
  refuse('Name your work after the command, as in: ' + kit.line);
} else if (named.length > 1 && !existsSync(work) && named.some(existsSync)) {
  refuse('Name just one file or folder, as in: ' + kit.line + (kit.file ? '' : '\nPut all your files in that folder.'));
} else if (!existsSync(work)) {
  refuse(notFound());
} else if (kitsOwn.includes(resolve(work))) {
  refuse('"' + work + '" is part of the kit. Name your own work, as in: ' + kit.line);
} else if (isNotSource()) {
  refuse('"' + work + '" is not source code. Name the file that you wrote your code in, as in: ' + kit.line);
} else {
  test([relative('.', kitsOwn[0]), '--submission', work, ...options]);
}

function test(args) {
  // Your own work needs no sandbox.
  process.argv.splice(1, Infinity, pathOf('index.js'), 'test', '--sandbox', 'none', ...args);
  import('./bin/nim.js');
}

function refuse(message) {
  console.error(message);
  process.exitCode = 2;
}

function notFound() {
  const folder = resolve(dirname(work));
  const stem = basename(work, extname(work)).toLowerCase();
  const alike = namesIn(folder).filter((name) => name.toLowerCase().startsWith(stem));
  const lines = ['There is no "' + basename(work) + '" in ' + folder];
  if (alike.length > 0) lines.push('Did you mean "' + alike.slice(0, 3).join('" or "') + '"? Type the whole name, with its ending.');
  lines.push('Copy your work into that folder. Or type "node ' + kit.tool + '" and a space, and drag your work into this window.');
  return lines.join('\n');
}

function namesIn(folder) {
  try {
    return readdirSync(folder).filter((name) => !kitsOwn.includes(join(folder, name)));
  } catch (error) {
    return [];
  }
}

/** A compiled program or a Word file, in place of the one file that is asked for. UTF-16 text has no three NULs in a row. */
function isNotSource() {
  if (!kit.file || [extname(kit.file), '.zip'].includes(extname(work).toLowerCase())) return false;
  try {
    return statSync(work).isFile() && readFileSync(work).includes('\0\0\0');
  } catch (error) {
    return false;
  }
}
`;
}

/** Double quotes are understood on every system. */
function exampleLine(spec: Spec): string {
  const work = loneFile(spec)?.split('/').at(-1) ?? KIT_WORK_FOLDER;
  return `node ${KIT_TOOL_FOLDER} ${/^[\w.-]+$/.test(work) ? work : `"${work}"`}`;
}

function loneFile({ submission }: Spec): string | undefined {
  const [first, ...others] = submission?.files ?? [];
  return first === undefined || others.length > 0 || isGlob(first) ? undefined : first;
}
