import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/files.ts';
import { linesOf } from '../base/transcript.ts';
import { shorten } from '../base/visible.ts';
import { neverRan } from '../judge/outcome.ts';
import type { Outcome } from '../results/types.ts';
import type { Host } from '../run/host.ts';
import type { Launcher } from '../run/launcher.ts';
import { keepFolder } from '../run/left-files.ts';
import { toolRequest } from '../run/types.ts';
import type { SubmissionRules } from '../spec/types.ts';
import { execute, type Program } from './program.ts';

const BUILD_LOG_LINES = 40;

/** A student's files, built once for each different set of `files` that the cases bring. */
export function submissionProgram(
  files: NamedFile[],
  rules: SubmissionRules,
  host: Host,
  launcher: Launcher,
  newFolder: () => string,
): Program {
  const builds = new Map<string, Promise<NamedFile[] | Outcome>>();
  return async (testCase, input) => {
    const all = [
      ...files.filter(({ name }) => !testCase.files.some((given) => overlaps(given.name, name))),
      ...testCase.files,
    ];
    const key = JSON.stringify(testCase.files);
    const built =
      builds.get(key) ?? (rules.build ? build(rules.build, all, host, launcher, newFolder) : Promise.resolve(all));
    builds.set(key, built);
    const ready = await built;
    if (!Array.isArray(ready)) return ready;
    // A copy of the expected file, handed in with the code, is not the program's work.
    const folder = ready.filter(
      ({ name }) => !(name in testCase.writes) || testCase.files.some((given) => given.name === name),
    );
    return execute(testCase, input, { command: testCase.run ?? rules.run, folder }, host, launcher);
  };
}

async function build(
  command: Command,
  files: NamedFile[],
  host: Host,
  launcher: Launcher,
  newFolder: () => string,
): Promise<NamedFile[] | Outcome> {
  let built: NamedFile[] = [];
  const collect = (folder: string) => {
    built = keepFolder(folder, newFolder());
  };
  const { ending, transcript, stderr } = await host.run({ ...toolRequest(command, files), collect }, launcher);
  if (ending.kind === 'exited' && ending.status === 0) return built;
  if (ending.kind === 'error') return neverRan('error', ending.reason);
  const log = linesOf(transcript + stderr)
    .slice(0, BUILD_LOG_LINES)
    .map((line) => shorten(line, 300));
  const how = ending.kind === 'exited' || ending.kind === 'signalled' ? '' : ` (${ending.kind})`;
  return neverRan('build-failed', `The program did not build${how}. Start with the first error.`, log.join('\n'));
}

function overlaps(one: string, other: string): boolean {
  return one === other || one.startsWith(`${other}/`) || other.startsWith(`${one}/`);
}
