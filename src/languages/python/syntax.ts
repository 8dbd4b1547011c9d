const COMPILE = `
import sys
for index, name in enumerate(sys.argv[1:]):
    try:
        compile(open(name, "rb").read(), name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        print("%d %d %s" % (index, getattr(error, "lineno", 0) or 0, getattr(error, "msg", None) or repr(error)))
`;

export function pythonSyntaxCheck(program: string, files: readonly string[]): string[] {
  return [program, '-E', '-S', '-c', COMPILE, ...files.map((name) => `./${name}`)];
}
