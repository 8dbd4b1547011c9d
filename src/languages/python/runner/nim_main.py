"""Makes a case's calls, or runs its doctests or unit tests."""
import _ast
import builtins
import os
import sys

import nim_loader
from nim_job import JOB
from nim_report import flush, literal, mark, raised

CASE = int(sys.argv[2])
# Most cases compare nothing themselves, and start sooner without it.
if any(sign in code for code in JOB["cases"][CASE] for sign in ("==", "!=", " in ", "assert")):
    from nim_equality import guarded
else:
    guarded = lambda tree: tree


class Names(dict):
    """What the calls find where they have no variable of their own. As in doctest, what they assign stays theirs.

    It stands in for the built-ins, since only those are reached from a lambda, a comprehension and a class alike.
    """

    def __init__(self, module):
        super().__init__(vars(builtins))
        self.module = module
        self.functions = {name for name, value in vars(module).items() if callable(value)}
        self.own = {"__builtins__": self, "__name__": module.__name__}
        self.code = ""

    def __getitem__(self, name):
        theirs = vars(self.module)
        # In search.py, `search(1)` means a function, even if the student has none of that name.
        if name not in theirs and name == self.module.__name__ and not nim_loader.is_called(name, self.code):
            return self.module
        # A student's `sum = 0` must not break a call's `sum(...)`.
        is_built_in = name not in self.functions and callable(getattr(builtins, name, None))
        return theirs[name] if name in theirs and not is_built_in else vars(builtins)[name]


def call(code, names):
    names.code = code
    statements = guarded(compile(code + "\n", "<call>", "exec", _ast.PyCF_ONLY_AST, True)).body
    last = statements.pop() if statements and isinstance(statements[-1], _ast.Expr) else None
    exec(compile(_ast.Module(statements, []), "<call>", "exec", 0, True), names.own)
    if last is None:
        return mark("done")
    value = eval(compile(_ast.Expression(last.value), "<call>", "eval", 0, True), names.own)
    mark("returned", literal(value))


def load():
    module = nim_loader.install(JOB["module"])
    try:
        nim_loader.Loader(module.__name__, module.__file__).exec_module(module)
    except BaseException as error:
        nim_loader.unreadable(error)
    return module


def make_calls(module):
    nim_loader.reseed()
    names = Names(module)
    for index, code in enumerate(JOB["cases"][CASE]):
        if str(index) in nim_loader.SKIPPED:
            continue
        mark("begin", index)
        nim_loader.restore_streams()
        try:
            call(code, names)
            nim_loader.show_figures()
        except BaseException as error:
            raised(error)


if "framework" in JOB:
    modules_before = set(sys.modules)
    __import__("nim_" + JOB["framework"]).run(JOB["file"], modules_before)
elif "doctest" in JOB:
    import nim_doctest

    nim_doctest.run(load(), JOB["cases"][CASE], JOB["doctest"], guarded)
else:
    make_calls(load())
flush()
# Threads that the student started would hold up an ordinary end. Only unclosed files need one.
if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
    os._exit(0)
