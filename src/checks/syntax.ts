// Whether Python files parse. Only the interpreter that runs them can say: grammars differ from release to release.
import type { NamedFile } from '../base/files.ts';
import { linesOf } from '../base/transcript.ts';
import type { Grader } from '../grade/grader.ts';
import type { Finding, Outcome } from '../results/types.ts';
import { isPython, toArgv } from '../run/command/parse.ts';
import { toolRequest } from '../run/types.ts';

const COMPILE = `
import sys
for index, name in enumerate(sys.argv[1:]):
    try:
        compile(open(name, "rb").read(), name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        print("%d %d %s" % (index, getattr(error, "lineno", 0) or 0, getattr(error, "msg", None) or repr(error)))
`;

/** `outcomes` are those of the spec's cases. Throws if the interpreter could not be asked. */
export async function syntaxErrors(
  grader: Grader,
  files: NamedFile[],
  outcomes: readonly Outcome[],
): Promise<Finding[]> {
  const proven = provenScript(grader, outcomes);
  const doubtful = files.filter(({ name }) => name !== proven);
  if (doubtful.length === 0) return [];
  const python = Object.keys(grader.interpreters).find(isPython) ?? 'python3';
  const command = [python, '-E', '-S', '-c', COMPILE, ...doubtful.map(({ name }) => `./${name}`)];
  const { ending, transcript, stderr } = await grader.host.run(toolRequest(command, doubtful), grader.confinement);
  if (ending.kind !== 'exited' || ending.status !== 0) {
    throw new Error(ending.kind === 'error' ? ending.reason : `${python} failed (${ending.kind}) ${stderr}`);
  }
  return linesOf(transcript).flatMap((row) => {
    const [, index, line, cause] = /^(\d+) (\d+) (.*)$/.exec(row) ?? [];
    const file = doubtful[Number(index)]?.name;
    return file
      ? [{ file, line: Number(line) || null, message: `Python cannot read this file: ${cause?.slice(0, 200)}.` }]
      : [];
  });
}

/** The script of `python3 SCRIPT`, if a case has shown that it gets as far as running. That spares most of a class a process. */
function provenScript({ spec, rules }: Grader, outcomes: readonly Outcome[]): string | undefined {
  const [program = '', script] = toArgv(rules.run).argv;
  const ran = outcomes.some(({ ending, typed, guessed }, index) => {
    const testCase = spec.cases[index];
    const isOwnScript = testCase && !testCase.run && !testCase.files.some(({ name }) => name === script);
    return isOwnScript && ((ending?.kind === 'exited' && ending.status === 0) || (typed.length > 0 && !guessed));
  });
  return ran && !rules.build && isPython(program) ? script : undefined;
}
