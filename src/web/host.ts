// Runs programs in Pyodide, in the place of run/host.ts. All above it is the command line's own code.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, isPython } from '../base/command.ts';
import { toVerbatim } from '../base/text/to-verbatim.ts';
import type { Place, Typed } from '../base/text/transcript.ts';
import { fromVerbatim } from '../base/text/verbatim.ts';
import { causeOf } from '../base/user-error.ts';
import { BASE_ENV, STABLE_FOLDER } from '../run/command/environment.ts';
import { toArgv } from '../run/command/parse.ts';
import { removeFolder, type Scratch } from '../run/scratch.ts';
import { Screen } from '../run/terminal/screen.ts';
import { failedRun, type Run, type RunRequest, type TerminalInput } from '../run/types.ts';
import type { Workspace } from '../run/workspace.ts';
import type { Files, Job, Lack } from './python/protocol.ts';
import type { Python, Ran } from './python/python.ts';

/** The words after `python3`, if the command is only that, with a program and no option that the page lacks. */
export function pythonArguments(command: Command): string[] | undefined {
  const [program = '', ...args] = toArgv(command).argv;
  const first = args.find((word) => !/^-[BEIPSsu]+$/.test(word));
  return isPython(program) && first !== undefined && /^(?:-[cm]$|[^-])/.test(first) ? args : undefined;
}

export class PageHost {
  /** A read shows for certain that the program waits. */
  readonly driver = { name: 'exact' };
  readonly keepIn: string;
  /** What programs have asked for in vain, until somebody takes it away. */
  readonly lacks: Lack[] = [];
  private readonly kept = new WeakMap<Workspace, Files>();

  constructor(
    private readonly python: Python,
    readonly scratch: Scratch,
  ) {
    this.keepIn = scratch.root;
  }

  /** Never throws: a failure of ours is the ending `error`. */
  async run<Left>(request: RunRequest<Left>): Promise<Run & { left?: Left }> {
    const { input, workspace, collect } = request;
    try {
      const job = this.jobFor(request);
      const ran = input.io === 'pipe' ? await this.python.run(job) : await this.converse(job, input);
      this.lacks.push(...ran.happenings.flatMap((each) => (each.kind === 'lack' ? each.lack : [])));
      const run = input.io === 'pipe' ? piped(ran) : shown(ran);
      const files = ran.files ?? job.files;
      if (workspace) this.kept.set(workspace, files);
      return collect ? { ...run, left: this.withFolder(files, collect) } : run;
    } catch (error) {
      return failedRun(`The program could not be run: ${causeOf(error)}.`);
    }
  }

  private jobFor({ command, env, unset = [], folder, input, limits, workspace, collect }: RunRequest): Job {
    const args = pythonArguments(command);
    if (!args || typeof folder === 'string') throw new Error('the page runs only Python');
    const ours = Object.entries({ ...BASE_ENV, HOME: `${STABLE_FOLDER}/home` });
    return {
      args,
      root: STABLE_FOLDER,
      env: { ...Object.fromEntries(ours.filter(([name]) => !unset.includes(name))), ...env },
      files:
        (workspace && this.kept.get(workspace)) ??
        // A copy, since a Buffer may be a view of a much larger one, and all of that would be sent.
        new Map(folder.map(({ name, path }) => [`work/${name}`, new Uint8Array(readFileSync(path))])),
      input: input.io === 'pipe' ? fromVerbatim(input.text) : [],
      limits,
      seed: Math.floor(Math.random() * 2 ** 32),
      keepsFiles: collect !== undefined || workspace !== undefined,
    };
  }

  /**
   * A worker cannot wait for a page that was opened from a file. So a program that wants an answer which is not known
   * yet is stopped, and run again from its start with that answer too.
   */
  private async converse(job: Job, { typist, end }: TerminalInput): Promise<Ran> {
    const answers: (string | null)[] = [...(typist.lines ?? [])];
    if (typist.lines && end === 'exit') answers.push(null);
    for (;;) {
      const ran = await this.python.run({ ...job, input: answers });
      if (ran.ending.kind !== 'waiting' || answers.includes(null)) return ran;
      const text = await typist.next(answers.length, () => shown(ran).transcript);
      if (text === undefined && end === 'waiting') return ran;
      answers.push(text ?? null);
    }
  }

  private withFolder<Left>(files: Files, read: (folder: string) => Left): Left {
    const folder = this.scratch.newPath();
    try {
      for (const [name, bytes] of files) {
        const path = join(folder, name);
        mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true });
        if (!name.endsWith('/')) writeFileSync(path, bytes);
      }
      return read(join(folder, 'work'));
    } finally {
      removeFolder(folder);
    }
  }
}

/** What a terminal would show. */
function shown({ happenings, ending }: Ran): Run {
  const [screen, decoder] = [new Screen(), new TextDecoder('utf-8', { ignoreBOM: true })];
  const typed: Typed[] = [];
  let endOfInput: Place | undefined;
  // An escape code may be printed in pieces, so output is drawn only where the program reads.
  let printed = '';
  for (const each of happenings) {
    if (each.kind === 'stdout') printed += decoder.decode(each.bytes, { stream: true });
    if (each.kind !== 'typed') continue;
    screen.write(printed);
    printed = each.text === null || each.isSecret ? '' : `${each.text}\n`;
    if (each.text === null) endOfInput = screen.place;
    else typed.push({ ...screen.place, text: each.text });
  }
  screen.write(printed + decoder.decode());
  return { transcript: screen.text, typed, endOfInput, ending, guessed: false };
}

function piped({ happenings, ending }: Ran): Run {
  const bytesOf = (kind: 'stdout' | 'stderr') =>
    Buffer.concat(happenings.flatMap((each) => (each.kind === kind ? [each.bytes] : [])));
  const drawn = (bytes: Buffer) => {
    const screen = new Screen();
    screen.write(bytes.toString());
    return screen.text;
  };
  const [stdout, stderr] = [bytesOf('stdout'), bytesOf('stderr')];
  const verbatim = { stdout: toVerbatim(stdout), stderr: toVerbatim(stderr) };
  return { transcript: drawn(stdout), stderr: drawn(stderr), verbatim, typed: [], ending, guessed: false };
}
