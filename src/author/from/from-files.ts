// `nim record --from`: files that a teacher has already → cases in a spec.

import type { Command } from '../../base/command.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { trustedProgram } from '../../grade/reference/program.ts';
import type { Host } from '../../run/host.ts';
import { addCases } from '../../spec/edit/save.ts';
import { callsKind } from '../../spec/kinds/calls.ts';
import { hasReference, type Spec } from '../../spec/types.ts';
import { findSamples } from './find-samples.ts';
import { type Imported, importSamples } from './samples.ts';
import { importUnitTests, partUnitTests } from './unit-tests.ts';

/** `command` takes the place of the spec's reference. */
export async function addFromFiles(
  spec: Spec,
  files: string[],
  host: Host,
  command: Command | undefined,
): Promise<Imported[]> {
  const module = spec.submission?.files.map(scriptName)[0];
  const cases = [spec.defaults, callsKind.start({ ...spec.defaults, module })];
  const program = command || hasReference(spec) ? await trustedProgram({ ...spec, cases }, host, command) : undefined;
  const { suites, others } = partUnitTests(findSamples(files), files, spec);
  const imported = await importSamples(spec, others, program);
  const newCases = imported.flatMap(({ added }) => added ?? []);
  addCases(spec, newCases);
  return [...imported, ...(await importUnitTests(spec.label, suites, program))];
}
