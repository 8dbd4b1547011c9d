import type { Mistake } from '../yaml.ts';

/** A command of a page, with what the page shows for it. Lines count from 1. */
export interface Example {
  command: string;
  line: number;
  /** The command's last line, below which its output belongs. */
  lastLine: number;
  /** What each of its lines begins with. */
  margin: string;
  /** As expected text, each with its line of the page. */
  shown: { line: number; text: string }[];
  /** Where the page gives an exit status apart from the output. */
  status?: { line: number; value: number } | undefined;
}

/** A way of writing examples in a file that people also read. */
export interface Notation<Item = Example> {
  read(lines: readonly string[], mistakes: Mistake[]): Item[];
  /** A line of expected text as the page must have it, less its margin. */
  write(text: string): string;
}
