// What the page cannot check, as far as a spec shows it.
import { type Command, isPython, withArguments } from '../../base/command.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { commandsOf, submissionRules } from '../../grade/grader.ts';
import { withNotebooksAs } from '../../run/command/notebooks.ts';
import { programsIn, withoutShell } from '../../run/command/parse.ts';
import { type Case, runsOf, type Spec, type SubmissionRules, suiteOf } from '../../spec/types.ts';
import type { LeftOut } from '../../web/contents.ts';
import { pythonArguments } from '../../web/host.ts';

const OTHER_COMMAND = 'It needs a shell, or another program than Python.';

export function isPythonSpec(spec: Spec): boolean {
  const hasPythonFile = submissionRules(spec).files.some((name) => scriptName(name).endsWith('.py'));
  return hasPythonFile || commandsOf(spec).flatMap(programsIn).some(isPython);
}

export function unrunnable(spec: Spec): LeftOut[] {
  const rules = submissionRules(spec);
  const cases = spec.cases.flatMap((testCase) => {
    const why = runsOf(testCase).flatMap((each) => whyUnrunnable(each, rules) ?? [])[0];
    return why ? { name: testCase.name, why } : [];
  });
  const linters = spec.checks.filter(({ run }) => run);
  return [...cases, ...linters.map(({ name }) => ({ name, why: 'It runs a program that a browser does not have.' }))];
}

function whyUnrunnable(testCase: Case, { build, run }: SubmissionRules): string | undefined {
  const framework = suiteOf(testCase)?.framework;
  if (framework) return framework === 'pytest' ? 'It needs pytest, which the page does not have.' : undefined;
  if (testCase.terminal || testCase.script) return 'It presses keys or looks at a whole screen.';
  if (testCase.kind === 'calls') return scriptName(testCase.module ?? '').endsWith('.py') ? undefined : OTHER_COMMAND;
  const commands = [...(build ? [build] : []), withArguments(withoutShell(testCase.run ?? run), testCase.args)];
  const isRunnable = (command: Command) => pythonArguments(withNotebooksAs(command, scriptName));
  return commands.every(isRunnable) ? undefined : OTHER_COMMAND;
}
