import { type Command, isPython } from '../../base/command.ts';
import { isNotebookName } from '../../base/disk/notebook-names.ts';
import { mapPlacedWords } from './parse.ts';

/** Changes each notebook that is Python's script, as in `python3 lab.ipynb`. One that is given to a tool stays. */
export function withNotebooksAs(command: Command, change: (word: string) => string): Command {
  if (![command].flat().some((word) => /\.ipynb/i.test(word))) return command;
  return mapPlacedWords(command, (word, words, index) => {
    const program = words.slice(0, index).findLast((each) => !each.startsWith('-'));
    return isNotebookName(word) && isPython(program ?? '') ? change(word) : word;
  });
}
