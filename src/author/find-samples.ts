import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';

/** A sample run as a terminal showed it, or the output of a pair, with its input. */
export interface Sample {
  output: string;
  input?: string | undefined;
}

const INPUT_WORD = /(?<![a-z])(?:input|stdin|in)(?![a-z])/gi;
const OUTPUT_WORDS = ['output', 'out', 'expected', 'stdout', 'ans', 'answer'];

/** A file is an input if one beside it has the same name with "output" or its like in place of "input" or "in". */
export function findSamples(named: readonly string[]): Sample[] {
  const order = new Intl.Collator('en', { numeric: true });
  const filesIn = (folder: string) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
      .map(({ name }) => name)
      .sort(order.compare);
  const files = named.flatMap((path) => {
    if (!existsSync(path)) {
      throw new UserError(`There is no ${displayPath(path)}. Name the files that hold the sample runs.`);
    }
    return statSync(path).isDirectory() ? filesIn(path).map((name) => resolve(path, name)) : [resolve(path)];
  });
  const pairs = [...new Set(files.map((file) => dirname(file)))].flatMap((folder) => {
    const names = new Map(filesIn(folder).map((name) => [name.toLowerCase(), name]));
    return [...names.values()].flatMap((name) => {
      const outputs = OUTPUT_WORDS.map((word) => names.get(name.replace(INPUT_WORD, word).toLowerCase()));
      const output = outputs.find((each) => each && each !== name);
      return output ? [{ input: join(folder, name), output: join(folder, output) }] : [];
    });
  });
  const pairWith = (file: string) => pairs.find(({ input, output }) => file === input || file === output);
  const samples = [...new Set(files.map((file): Sample => pairWith(file) ?? { output: file }))];
  const lone = samples.find(({ input, output }) => !input && /^(?:input|in)[\d_.-]|\.in$/i.test(basename(output)));
  if (lone) {
    throw new UserError(
      `${displayPath(lone.output)} has no output file beside it. Name the two alike, as input1.txt and output1.txt, or 1.in and 1.out.`,
    );
  }
  if (samples.length === 0) throw new UserError(`There are no files in ${named.join(', ')}.`);
  return samples;
}
