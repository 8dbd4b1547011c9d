import { isPython } from '../../base/command.ts';
import type { Language } from '../language.ts';
import { pythonCalls } from './calls.ts';
import { pythonGrammar } from './grammar.ts';

const COMPILE = `
import sys
for index, name in enumerate(sys.argv[1:]):
    try:
        compile(open(name, "rb").read(), name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        print("%d %d %s" % (index, getattr(error, "lineno", 0) or 0, getattr(error, "msg", None) or repr(error)))
`;

export const python: Language = {
  name: 'Python',
  extensions: ['.py'],
  grammar: pythonGrammar,
  defaultProgram: 'python3',
  isProgram: isPython,
  syntaxCheck: (program, files) => [program, '-E', '-S', '-c', COMPILE, ...files.map((name) => `./${name}`)],
  calls: pythonCalls,
};
