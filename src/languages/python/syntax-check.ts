import { HEADER } from './notebook/cells.ts';

const SCRIPT = `
import sys
for index, name in enumerate(sys.argv[1:]):
    source, above = open(name, "rb").read(), 0
    # A notebook's cells are only parsed, each by itself.
    is_notebook = source.startswith(b"${HEADER}")
    for part in source.replace(b"\\n#nim cell ", b"\\n\\0#").split(b"\\0") if is_notebook else [source]:
        try:
            compile(part, name, "exec", 0x2400 * is_notebook)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = getattr(error, "lineno", 0) or 0
            line = above + min(max(line, 2), part.count(b"\\n")) if is_notebook else line
            print("%d %d %s" % (index, line, getattr(error, "msg", None) or repr(error)))
        above += part.count(b"\\n")
`;

export function syntaxCheck(program: string, files: readonly string[]): string[] {
  return [program, '-E', '-S', '-c', SCRIPT, ...files.map((name) => `./${name}`)];
}
