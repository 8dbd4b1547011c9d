// What a student kit says, and the script that starts its copy of this tool.
import { typedLine } from '../base/command.ts';
import { isGlob } from '../base/disk/globs.ts';
import { listOf } from '../base/text/words.ts';
import { KIT_TOOL_FOLDER } from '../lms/download/entry.ts';
import type { Spec } from '../spec/types.ts';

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

export function kitGuide(spec: Spec, specName: string): string {
  const file = loneFile(spec);
  const files = spec.submission?.files ?? [];
  const copy =
    file === undefined
      ? `Make a folder called my-work in this one, and copy ${files.length > 0 ? listOf(files, 'and') : 'your files'} into it.`
      : `Copy your ${file} into this folder.`;
  return `${spec.name}

This folder checks your work before you hand it in. It sends nothing to anyone.

1. Install ${NODE_NEEDED} from https://nodejs.org. You do this only once.

2. If this folder came as a zip, unpack it. On Windows, right-click the zip and choose "Extract All".

3. ${copy}

4. Open a terminal in this folder.
   Windows: click the address bar of the folder's window, type cmd and press Enter.
   macOS:   open Terminal, type cd and a space, drag this folder into the window, and press Enter.
   Linux:   right-click in the folder, and choose "Open in Terminal".

5. Type this, and press Enter:

    node ${KIT_TOOL_FOLDER} ${example(spec)}

It runs your program, types the answers, and shows the first line that differs. "expected" is what should be
there, and "actual" is what your program printed. Fix that line, copy your work here again, and repeat step 5.
To save the copying, give the path of your work instead. Dragging it into the terminal types the path for you.

Grading may use more cases than these.

If it goes wrong
- "node" is not found or not recognized: do step 1, then close the terminal and open a new one.
- "Cannot find module": the terminal is in another folder. Do steps 2 and 4 again.
- It says that there is no terminal here. On macOS or Linux, type this once, while you are online:
      npm install --prefix ${KIT_TOOL_FOLDER}
  On Windows, ask your teacher about WSL.

If nim is installed on your computer, this does the same: ${kitCommands(spec, specName).installed}
`;
}

/** Node runs it when it is given the tool's folder. It is written for old releases too, to tell them that they are. */
export function kitScript(spec: Spec, specName: string): string {
  const usage = `Name your work after the command, as in: node ${KIT_TOOL_FOLDER} ${example(spec)}`;
  return `import { dirname, join, relative } from 'path';
import { fileURLToPath } from 'url';

const pathOf = (name) => join(dirname(fileURLToPath(import.meta.url)), name);
const [major, minor] = process.versions.node.split('.').map(Number);
const [work, ...options] = process.argv.slice(2);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error('This needs ${NODE_NEEDED}, and you have ' + process.versions.node + '. Get it from https://nodejs.org');
  process.exitCode = 2;
} else if (work === undefined || work.startsWith('-')) {
  console.error(${JSON.stringify(usage)});
  process.exitCode = 2;
} else {
  const spec = relative('.', pathOf(${JSON.stringify(`../${specName}`)}));
  // A report's "Run it again" line comes back here with the whole command.
  const isWhole = work === 'test' && options.includes('--submission');
  const words = isWhole ? options : [spec, '--submission', work, ...options];
  // Your own work needs no sandbox.
  process.argv.splice(1, Infinity, pathOf('index.js'), 'test', '--sandbox', 'none', ...words);
  import('./bin/nim.js');
}
`;
}

/** Double quotes are understood on every system. */
function example(spec: Spec): string {
  const work = loneFile(spec)?.split('/').at(-1) ?? 'my-work';
  return /^[\w.-]+$/.test(work) ? work : `"${work}"`;
}

function loneFile({ submission }: Spec): string | undefined {
  const [first, ...others] = submission?.files ?? [];
  return first === undefined || others.length > 0 || isGlob(first) ? undefined : first;
}
