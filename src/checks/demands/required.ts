import { CONSTRUCT_NOUNS } from '../../languages/constructs.ts';
import { lineOf } from '../../languages/tree.ts';
import type { Finding } from '../../results/types.ts';
import type { Check } from '../check.ts';
import type { CodeFile } from '../code-file.ts';
import { aboutAll } from '../outcome.ts';
import { callsIn, constructIn, type Sighting } from './sightings.ts';

type NamedCode = CodeFile & { name: string };

/** What the check requires, and none of the files has. */
export function missing(files: readonly NamedCode[], { require = [], requireCalls = [] }: Check): Finding[] {
  return [
    ...require.flatMap((name) => unlessSeen(files, `use ${CONSTRUCT_NOUNS[name]}`, (file) => constructIn(file, name))),
    ...requireCalls.flatMap((name) => unlessSeen(files, `call ${name}()`, (file) => callsIn(file, name))),
  ];
}

function unlessSeen(files: readonly NamedCode[], what: string, look: (file: CodeFile) => Sighting[]): Finding[] {
  const seen = files.flatMap((file) =>
    look(file).map(({ node, isArguable }) => {
      const line = lineOf(node);
      return { file: file.name, line, isDoubtful: isArguable || file.isGiven(line) };
    }),
  );
  if (seen.some(({ isDoubtful }) => !isDoubtful)) {
    return [];
  }
  const [nearest] = seen;
  if (nearest) {
    const message = `The program must ${what}, and this line may not count.`;
    return [{ file: nearest.file, line: nearest.line, message, review: true }];
  }
  const finding = aboutAll(`The program does not ${what}, which this assignment requires.`);
  // It may stand in the part that the grammar could not read.
  return [files.some(({ root }) => root.hasError) ? { ...finding, review: true } : finding];
}
