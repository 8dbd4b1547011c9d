// `nim test --interactive`: the person who accepts or declines each change.

import { createInterface } from 'node:readline';
import type { Ask } from '../../author/update/update.ts';
import { once } from '../../base/once.ts';
import { paintFor, print } from '../print.ts';
import { proposal } from '../printouts/update.ts';

const QUESTION = 'Accept this change? [y]es, [N]o, [a]ll that are left, [q]uit asking: ';

/** Answers are lines, so a pipe can give them too. */
export class Asker {
  private readonly reader = once(() => createInterface({ input: process.stdin, terminal: false }));
  private lines: AsyncIterator<string> | undefined;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  /** For one round. Once the input has ended, every change is still shown, and none is accepted. */
  begin(): Ask {
    let standing: 'a' | 'q' | undefined;
    return async (changes) => {
      if (standing === 'q') return false;
      print(proposal(changes, paintFor(this.stream)), this.stream);
      const answer = standing ?? (await this.answer());
      if (answer === 'a' || answer === 'q') standing = answer;
      print('\n', this.stream);
      return answer === 'y' || answer === 'a';
    };
  }

  close(): void {
    if (this.lines) this.reader().close();
  }

  private async answer(): Promise<string> {
    this.lines ??= this.reader()[Symbol.asyncIterator]();
    for (;;) {
      print(QUESTION, this.stream);
      const { value = '', done } = await this.lines.next();
      if (done || !process.stdin.isTTY) print('\n', this.stream);
      const typed = value.trim().toLowerCase() || 'no';
      const meant = ['yes', 'no', 'all', 'quit'].find((word) => word.startsWith(typed));
      if (meant) return meant.charAt(0);
    }
  }
}
