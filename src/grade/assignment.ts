// What checks know of an assignment, beside the checks themselves.

import type { Command } from '../base/command.ts';
import type { Assignment } from '../checks/checker.ts';
import type { StarterFile } from '../checks/starter.ts';
import { namesIn } from '../checks/style/naming.ts';
import { languageOf } from '../languages/index.ts';
import { sourceText } from '../languages/uses.ts';
import { wordsOf } from '../run/command/parse.ts';
import { callsOf } from '../spec/kinds/calls.ts';
import { starterFiles } from '../spec/starter.ts';
import type { Spec } from '../spec/types.ts';

/** `commands` are all that may be run on a submission. */
export function assignmentOf(spec: Spec, commands: readonly Command[]): Assignment {
  const { cases, checks } = spec;
  const starter = starterFiles(spec);
  const provided = providedSources(spec);
  const calls = cases.flatMap((each) => (each.kind === 'calls' ? callsOf(each).map(({ code }) => code) : []));
  const asked = checks.flatMap(({ requireCalls = [], within = [] }) =>
    [requireCalls, within].flat().map((name) => `${name}(`),
  );
  const texts = [...[...starter, ...provided].map(({ text }) => text), ...calls, ...asked];
  const linters = checks.map(({ run }) => run);
  return {
    starter,
    provided,
    words: commands.filter((command) => !linters.includes(command)).flatMap(wordsOf),
    modules: [...new Set(cases.flatMap(({ module }) => module ?? []))],
    called: [...new Set(calls.flatMap((code) => code.match(/\w+/g) ?? []))],
    dictated: checks.some(({ naming }) => naming) ? [...new Set(texts.flatMap(namesIn))] : [],
  };
}

/** The source among the `files` of the spec and of its cases. */
export function providedSources({ defaults, cases }: Spec): StarterFile[] {
  const files = new Map([defaults, ...cases].flatMap((each) => each.files).map((file) => [file.path, file]));
  return [...files.values()]
    .filter(({ name }) => languageOf(name))
    .map((file) => ({ name: file.name, text: sourceText(file) }));
}
