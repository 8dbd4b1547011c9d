"""Runs the script that stands for a notebook (see notebook/cells.ts) as a kernel would: each cell is compiled by itself."""
import __future__
import _ast
import os
import sys

HEADER = "#nim notebook "
# Where Python itself is to start a notebook, its file holds this module and then the script, as a literal after this.
WRAPPED = "#nim wrapped\n"
ALLOW_AWAIT, IS_COROUTINE = 0x2000, 0x80
INPUTS = {"input", "stdin", "argv", "getpass", "fileinput", "parse_args", "open"}
LOOPS = []


class Cell:
    def __init__(self, number, start):
        self.number, self.start, self.lines = number, start, []

    def parse(self):
        """Its statements, and the line and the reason if it has none because of a mistake."""
        source = "\n".join(self.lines) + "\n"
        try:
            # Alone first, since a message may quote the number of a line.
            for padding in ("", "\n" * self.start):
                tree = compile(padding + source, "<cell>", "exec", _ast.PyCF_ONLY_AST | ALLOW_AWAIT, True)
            return tree.body, None
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = self.start + max(1, min(getattr(error, "lineno", None) or 1, len(self.lines)))
            heads = [each.replace("(", " ").replace(":", " ").split() for each in self.lines if each.startswith(("def ", "class "))]
            names = ", ".join(head[1] for head in heads if head[1:])[:200]
            cause = "%s: %s" % (type(error).__name__, getattr(error, "msg", error))
            return [], (line, "its whole cell%s cannot be run: %s" % (names and ", which defines %s," % names, cause))


def cells_in(lines):
    cells = [Cell(0, 0)]
    for number, line in enumerate(lines, 1):
        if line.startswith("#nim cell "):
            cells.append(Cell(line.split()[2], number))
        else:
            cells[-1].lines.append(line)
    return cells


def script_in(text):
    """None for any other source."""
    if text.startswith(WRAPPED):
        return eval(text.split("\n")[1].partition("=")[2], {})
    return text if text.startswith(HEADER) else None


class Shell:
    """What `get_ipython()` gives. Magics are passed over in this spelling too."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_, **__):
        return None


def display(*values, **_):
    for value in values:
        print(repr(value))


def furnish(namespace):
    """They are not made built-ins, since libraries would take that for a kernel."""
    namespace.update(display=display, get_ipython=Shell)


def flags_of(statement):
    is_future = isinstance(statement, _ast.ImportFrom) and statement.module == "__future__"
    features = [getattr(__future__, each.name, None) for each in statement.names] if is_future else []
    return sum({getattr(each, "compiler_flag", 0) for each in features})


def compiled(statement, name, flags):
    return compile(_ast.Module([statement], []), name, "exec", flags | ALLOW_AWAIT, True)


def execute(code, namespace):
    result = eval(code, namespace)
    if code.co_flags & IS_COROUTINE:
        import asyncio

        LOOPS[:] = LOOPS or [asyncio.new_event_loop()]
        LOOPS[0].run_until_complete(result)


def show_figures():
    """A notebook shows what a cell has drawn, with no call of `show()`, and the next cell begins afresh."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    if pyplot and pyplot.get_fignums():
        pyplot.show() if "nim_figures" in sys.modules else pyplot.close("all")


def names_in(code):
    return set(code.co_names).union(*(names_in(each) for each in code.co_consts if hasattr(each, "co_names")))


def run(script, namespace, name, notes):
    """All the cells, in order. A statement that fails is passed over and noted in the file `notes`, unless it
    works on what the program was given: that is the program's crash. With no such file, every failure is."""
    import linecache

    lines = script.split("\n")
    cells = cells_in(lines)
    for each in (name, namespace.get("__file__")):
        linecache.cache[each] = (len(script), None, [line + "\n" for line in lines], each)
    is_program = namespace.get("__name__") == "__main__"
    notes = notes and os.path.join(os.path.dirname(os.path.abspath(namespace.get("__file__", name))), notes)
    from_input, flags = set(INPUTS), 0
    furnish(namespace)

    def note(line, reason):
        import json

        if os.path.exists(notes):
            with open(notes, "a") as file:
                file.write(json.dumps(["%s:%d" % (name, line), reason]) + "\n")

    for cell in cells:
        statements, mistake = cell.parse()
        if mistake and not notes:
            sys.exit("%s: %s" % (place(lines, cells, mistake[0]), mistake[1]))
        if mistake:
            note(*mistake)
        shown = sys.stdout
        is_captured = any(line.startswith("#nim magic %%capture") for line in cell.lines)
        if is_captured:
            sys.stdout = open(os.devnull, "w")
        for statement in statements:
            names = set()
            try:
                flags |= flags_of(statement)
                code = compiled(statement, name, flags)
                names = names_in(code)
                execute(code, namespace)
            except (Exception, SystemExit) as error:
                if is_program and isinstance(error, SystemExit):
                    raise
                is_import = isinstance(statement, (_ast.Import, _ast.ImportFrom))
                if is_program and (not notes or names & from_input and not is_import):
                    crash(error, name, lines, cells)
                note(statement.lineno, "it raised %s: %s" % (type(error).__name__, str(error)[:200]))
            if names & from_input:
                from_input.update(each for each in names if each in namespace and not isinstance(namespace[each], type(sys)))
        if is_captured:
            sys.stdout = shown
        show_figures()


def place(lines, cells, line):
    from urllib.parse import unquote

    cell = [each for each in cells if each.start < line][-1]
    return 'File "%s", cell %s, line %d' % (unquote(lines[0][len(HEADER) :]), cell.number, line - cell.start)


def crash(error, name, lines, cells):
    import traceback

    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == name and each.lineno]
    said = ["  %s, in %s\n    %s\n" % (place(lines, cells, each.lineno), each.name, each.line) for each in frames[-10:]]
    sys.stdout.flush()
    sys.stderr.write("".join(["Traceback (most recent call last):\n"] + said + traceback.format_exception_only(type(error), error)))
    sys.exit(1)
