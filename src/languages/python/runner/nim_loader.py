"""Loads files as beginners write them: a top-level statement at a time, silently, and past any that fails or asks for input."""
import _ast
import builtins
import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader

import nim_notebook
from nim_report import SOURCES, flush, literal, mark, message_of

SKIPPED = sys.argv[3:]
MAX_PROMPTS = 20
FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)
DEFINITIONS = FUNCTIONS + (_ast.ClassDef,)
FOLDER = os.getcwd()
REAL = {"input": builtins.input, "stdin": sys.stdin, "stdout": sys.stdout}


class Asked(BaseException):
    """Not an Exception, so that a retry loop's `except ValueError` lets it through."""


class Silence:
    """While it lasts there is no input, and output goes nowhere."""

    depth = 0
    prompts = 0
    place = ""

    def __enter__(self):
        Silence.depth += 1
        flush()
        self.saved = [os.dup(number) for number in range(3)]
        nowhere = os.open(os.devnull, os.O_RDWR)
        for number in range(3):
            os.dup2(nowhere, number)
        os.close(nowhere)

    def __exit__(self, *_):
        flush()
        for number, copy in enumerate(self.saved):
            os.dup2(copy, number)
            os.close(copy)
        Silence.depth -= 1


def guarded_input(prompt=""):
    if not Silence.depth:
        return REAL["input"](prompt)
    Silence.prompts += 1
    if Silence.prompts > MAX_PROMPTS:
        # A bare `except` in a loop catches anything. The next run is told to skip this statement.
        mark("stuck", literal([Silence.place, "it keeps asking for input"]))
        os._exit(0)
    raise Asked()


def name_of(path):
    return os.path.relpath(path, FOLDER).replace(os.sep, "/")


def parse(path):
    name = name_of(path)
    with open(path, "rb") as file:
        source = file.read()
    SOURCES[name] = source.decode("utf-8", "replace").split("\n")
    # Some mistakes, such as `return` outside a function, show only when the whole is compiled.
    compile(source, name, "exec", dont_inherit=True)
    return name, compile(source, name, "exec", _ast.PyCF_ONLY_AST, True).body


def notebook_at(path, open=open):
    """A test may have replaced the built-in `open` by now."""
    with open(path, "rb") as file:
        return nim_notebook.script_in(file.read().decode("utf-8", "replace"))


def statements_of(path, namespace):
    """A notebook's come a cell at a time, so a cell that does not parse costs only itself."""
    script = notebook_at(path)
    if script is None:
        yield from parse(path)[1]
        return
    Loader.has_notebook = True
    lines = SOURCES[name_of(path)] = script.split("\n")
    nim_notebook.furnish(namespace)
    for cell in nim_notebook.cells_in(lines):
        statements, mistake = cell.parse()
        if mistake:
            mark("skipped", literal(["%s:%d" % (name_of(path), mistake[0]), mistake[1]]))
        yield from statements
        show_figures()


def show_figures():
    if Loader.has_notebook:
        nim_notebook.show_figures()


def run_statements(path, namespace):
    name = name_of(path)
    flags = 0
    defined = {}

    def run(statement):
        nim_notebook.execute(nim_notebook.compiled(statement, name, flags), namespace)

    for statement in statements_of(path, namespace):
        place = "%s:%d" % (name, statement.lineno)
        flags |= nim_notebook.flags_of(statement)
        Silence.place, Silence.prompts = place, 0
        if place not in SKIPPED:
            if not isinstance(statement, FUNCTIONS):
                mark("load", literal(place))
            try:
                run(statement)
            except BaseException as error:
                mark("skipped", literal([place, reason_for(error)]))
        for inner in definitions_within(statement):
            if not set(bound_by(inner)) & set(namespace) and place not in SKIPPED:
                try:
                    run(inner)
                except BaseException:
                    pass
        keep_functions(statement, namespace, defined, place)
    free_builtins(namespace, "\n".join(SOURCES[name]))


def definitions_within(statement):
    """What a main guard or a loop defines is there when the student runs the file, so their functions may count on it."""
    if not isinstance(statement, (_ast.If, _ast.While, _ast.Try, _ast.With)):
        return []
    return [each for each in statement.body if bound_by(each)]


def bound_by(statement):
    """The names that a statement defines, if that is all it does."""
    if isinstance(statement, DEFINITIONS):
        return [statement.name]
    if isinstance(statement, (_ast.Import, _ast.ImportFrom)):
        return [each.asname or each.name.split(".")[0] for each in statement.names]
    if isinstance(statement, _ast.Assign) and isinstance(statement.value, _ast.Constant):
        return [each.id for each in statement.targets if isinstance(each, _ast.Name)]
    return []


def keep_functions(statement, namespace, defined, place):
    """`average = average(marks)` works once, at the end of a program, and leaves no function to call."""
    for name, function in defined.items():
        if not callable(namespace.get(name)):
            namespace[name] = function
            mark("skipped", literal([place, "it puts a value in place of the function " + name]))
    if isinstance(statement, DEFINITIONS) and callable(namespace.get(statement.name)):
        defined[statement.name] = namespace[statement.name]


def free_builtins(namespace, source):
    """Nor does `sum = a + b` at the end harm a function that has called `sum()` by then."""
    for name in set(namespace) & set(vars(builtins)):
        is_called = any(before + name + "(" in source for before in " \t(=[,/*+-")
        if is_called and callable(getattr(builtins, name)) and not callable(namespace[name]):
            del namespace[name]


def is_called(name, code):
    """Whether a teacher's code calls it by its bare name."""
    return any(not (before[-1:].isalnum() or before[-1:] in ("_", ".")) for before in code.split(name + "(")[:-1])


def reason_for(error):
    if isinstance(error, (Asked, EOFError)):
        return "it asks for input"
    if isinstance(error, SystemExit):
        return "it ends the program"
    return "it raised %s: %s" % (type(error).__name__, message_of(error)[:200])


class Loader(SourceFileLoader):
    loaded = []
    has_notebook = False

    def exec_module(self, module):
        Loader.loaded.append(module)
        with Silence():
            run_statements(self.path, module.__dict__)
        restore_streams()


class NotebookLoader(SourceFileLoader):
    """Runs it aloud, as Python's own loader would a script."""

    def exec_module(self, module):
        nim_notebook.run(notebook_at(self.path), vars(module), name_of(self.path), os.path.join(FOLDER, ".nim", "skipped"))


def restore_streams():
    """A student's code may have closed or replaced them, as `exit()` does."""
    sys.stdin, sys.stdout = reopened("stdin", 0, "r"), reopened("stdout", 1, "w")


def reopened(name, number, mode):
    if REAL[name].closed:
        # The input that nim_reads.py puts in place must go on saying when it is read.
        reopen = getattr(REAL[name], "reopen", None)
        REAL[name] = reopen() if reopen else open(number, mode, encoding="utf-8", closefd=False)
    return REAL[name]


class Finder:
    """Gives the modules in the program's folder to our loader."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        spec = PathFinder.find_spec(name, path)
        if not spec or not isinstance(spec.loader, SourceFileLoader) or not spec.origin.startswith(FOLDER + os.sep):
            return None
        # A test that has put its own input or output in place wants to see the file run.
        is_watched = builtins.input is not guarded_input or sys.stdin is not REAL["stdin"] or sys.stdout is not REAL["stdout"]
        if is_watched and not notebook_at(spec.origin):
            return None
        spec.loader = (NotebookLoader if is_watched else Loader)(name, spec.origin)
        return spec


def install(main_file):
    """From here on, imports go as they would for `python3 FILE`."""
    path = os.path.abspath(main_file)
    sys.argv[:] = [main_file]
    sys.path[:1] = [os.path.dirname(path), FOLDER]
    builtins.input = guarded_input
    sys.meta_path.insert(sys.meta_path.index(PathFinder), Finder)
    module = type(sys)(os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    sys.modules[module.__name__] = module
    return module


def unreadable(error):
    place = "%s:%s: " % (error.filename, error.lineno) if isinstance(error, SyntaxError) else ""
    line = "\n    " + error.text.strip()[:200] if getattr(error, "text", None) else ""
    mark("unreadable", literal("%s%s: %s%s" % (place, type(error).__name__, getattr(error, "msg", None) or error, line)))
    os._exit(0)


def reseed():
    """Top-level code may have drawn numbers, which must not change those that the calls draw."""
    if "NIM_SEED" in os.environ:
        sys.modules["nim_seed"].reseed()
