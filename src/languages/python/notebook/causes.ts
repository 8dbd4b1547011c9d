// What a notebook may have had where it was written, and does not get here.
import type { Cause, Failure } from '../../causes.ts';

// These only show something, or install what `missing-module` would speak of.
const HARMLESS =
  /^(?:\?|[\w.*[\]-]+\?\??\s*$|%%(?:time|timeit|prun|html|markdown|latex|svg|js|javascript)\b|%%capture\s*$|[%!]?\s*(?:matplotlib|config|(?:re)?load_ext|autoreload|timeit|whos?|history|pinfo|lsmagic|pwd|ls|pip3?|conda|(?:python3?|\{sys\.executable\}) -m pip)\b(?!.* >))/i;
// With no error to show for it, these change what later code does.
const CHANGES_STATE = /^%?(?:cd|env|set_env|run|load|store|pylab|%writefile|%file)\b/;
const SHELL = /^(?:!|%%(?:bash|sh|script|cmd)\b|get_ipython\(\)\.system)/;
const LACKS_FILE = /No module named|No such file|FileNotFoundError/;
const LACKS_NAME = /NameError|ImportError|AttributeError/;

export const NOTEBOOK_CAUSES: Cause[] = [
  {
    code: 'magic',
    inNotebooks: true,
    files: /./,
    source:
      /(?<=#nim magic ).{1,200}|\bget_ipython\(\)\.(?:system|getoutput|run_\w+|magic)\((?!['"]matplotlib).{0,200}/g,
    applies: mayBeNeeded,
  },
  {
    code: 'colab',
    inNotebooks: true,
    files: /./,
    source: /(?<=["'])\/content\/[^"'\n]{0,200}|\b(?:files\.upload|userdata\.get|cv2_imshow)(?=\()/g,
    applies: ({ said, raised, skipReasons }, found) => {
      const errors = [said, raised, skipReasons].join('\n');
      return errors.includes(found.startsWith('/') ? `'${found}` : `name '${found.split('.')[0]}'`);
    },
  },
];

function mayBeNeeded({ said, raised, skipReasons, isDialogue, stopped }: Failure, magic: string): boolean {
  if (HARMLESS.test(magic)) return false;
  const errors = [said, raised, skipReasons].join('\n');
  if (CHANGES_STATE.test(magic) || LACKS_FILE.test(errors)) return true;
  const assigned = /^([^%!=]+)=/.exec(magic)?.[1]?.match(/\w+/g);
  if (assigned) return assigned.some((name) => errors.includes(`'${name}'`));
  // What it would have printed may be what a dialogue lacks.
  return (isDialogue && !stopped) || (!SHELL.test(magic) && LACKS_NAME.test(errors));
}
